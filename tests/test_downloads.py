"""Set-up keeps its downloads outside the checkout, and never touches a reader's own."""

import os
import shutil
import subprocess
import sys
from shlex import quote

import pytest

from scripts.paths import ROOT

pytestmark = pytest.mark.slow  # each set-up creates a real environment


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "my cache"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my book"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in "Makefile", "pyproject.toml":
        shutil.copy(ROOT / name, folder)
    (folder / "requirements.txt").write_text("pip\n")
    return folder


@pytest.fixture
def set_up(cache):
    def run(checkout):
        """Run make's set-up; return the folder of the environment that it left."""
        subprocess.run(
            ["make", ".venv/requirements.done", f"PYTHON={quote(sys.executable)}"],
            cwd=checkout,
            env=os.environ | {"XDG_CACHE_HOME": str(cache)},
            check=True,
        )
        assert (checkout / ".venv/bin/python").exists()
        return (checkout / ".venv").resolve()

    return run


def test_downloads_are_in_the_cache_which_may_be_deleted(checkout, cache, set_up):
    for _ in range(2):
        assert set_up(checkout).is_relative_to(cache)
        assert (checkout / ".tools").resolve(strict=True).is_relative_to(cache)
        shutil.rmtree(cache)


def test_a_copy_gets_its_own_downloads_and_a_move_leaves_none_behind(checkout, set_up):
    original = set_up(checkout)
    (original / "installed").touch()
    copy = shutil.copytree(checkout, checkout.with_name("copy"), symlinks=True)
    copied = set_up(copy)
    assert copied != original
    set_up(copy.rename(copy.with_name("moved")))
    assert not copied.exists()
    assert (set_up(checkout) / "installed").exists()


def test_a_readers_own_folders_are_used_as_they_are(checkout, set_up):
    subprocess.run([sys.executable, "-m", "venv", checkout / ".venv"], check=True)
    (checkout / ".tools").mkdir()
    own = [checkout / name / "mine" for name in (".venv", ".tools")]
    for file in own:
        file.touch()
    assert set_up(checkout) == checkout / ".venv"
    assert all(file.exists() for file in own)
