"""Creates `.venv` and `.tools` as links into the user's cache.

Quarto walks the whole checkout twice for each render, but follows no link. Kept
inside, these 50,000 files would add seven seconds to every preview.
"""

import hashlib
import os
import shutil
import venv
from pathlib import Path

from scripts.paths import ROOT, TOOLS


def main() -> None:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = (caches / "generalisation-book").resolve()
    folder = cache / hashlib.sha256(bytes(ROOT)).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    _link(folder / "checkout", ROOT)
    for other in cache.iterdir():
        if not (other / "checkout").exists():  # moved or deleted
            shutil.rmtree(other, ignore_errors=True)

    if _is_ours(TOOLS, cache):
        (folder / "tools").mkdir(exist_ok=True)
        _link(TOOLS, folder / "tools")
    if _is_ours(ROOT / ".venv", cache):
        venv.create(folder / "venv", clear=True, symlinks=True, with_pip=True)
        _link(ROOT / ".venv", folder / "venv")


def _is_ours(place: Path, cache: Path) -> bool:
    """A folder that the reader put there is used as it is."""
    return not place.exists() or place.resolve().is_relative_to(cache)


def _link(link: Path, target: Path) -> None:
    link.unlink(missing_ok=True)
    link.symlink_to(target)


if __name__ == "__main__":
    main()
