"""Wall time of builds in a copy of the checkout, once the tools are downloaded."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from scripts import sources, tools
from scripts.execution import execute
from scripts.paths import ROOT, TOOLS


def measure() -> dict[str, str]:
    cells = {
        page.relative_to(ROOT): execute(page).seconds for page in sources.chapters()
    }
    first = next(iter(cells))
    slowest = sorted(cells, key=lambda page: -cells[page])[:3]
    with tempfile.TemporaryDirectory() as folder:
        site, both = _copy(Path(folder, "site")), _copy(Path(folder, "both"))
        results = {
            f"Cells of {slowest[0].stem}, the slowest": f"{cells[slowest[0]]:.1f} s",
            "Cold build": _compare(site, both, first),
            "Rebuild after editing chapter 1": _compare(site, both, first),
        }
        with _previewing(both):
            for page in first, *slowest:
                times = [_preview(both, page) for _ in range(3)]
                results[f"Preview of {page.stem}"] = (
                    f"{median(times):.1f} s ({min(times):.1f} to {max(times):.1f})"
                )
    return results


def _copy(folder: Path) -> Path:
    unbuilt = shutil.ignore_patterns(".*", "_book", "_build", "_freeze")
    shutil.copytree(ROOT, folder, ignore=unbuilt)
    (folder / TOOLS.name).symlink_to(TOOLS)
    return folder


def _compare(site: Path, both: Path, edited: Path) -> str:
    without, whole = _render(site, edited, pdf="no"), _render(both, edited)
    return f"{whole:.0f} s, {whole / without:.2f}× the site alone ({without:.0f} s)"


def _variables(book: Path) -> dict[str, str]:
    return tools.environment("quarto", "node") | {"PYTHONPATH": str(book / "src")}


def _edit(chapter: Path) -> str:
    word = f"edit{time.time_ns()}"
    with chapter.open("a") as text:
        text.write(f"\n{word}\n")
    return word


def _render(book: Path, edited: Path, pdf: str = "yes") -> float:
    _edit(book / edited)
    variables = _variables(book) | {"BOOK_PDF": pdf}
    start = time.perf_counter()
    subprocess.run(
        ["quarto", "render"], cwd=book, env=variables, check=True, capture_output=True
    )
    return time.perf_counter() - start


@contextmanager
def _previewing(book: Path) -> Iterator[None]:
    log = book.with_suffix(".log")
    with log.open("w") as output:
        server = subprocess.Popen(
            ["quarto", "preview", "--no-browser"],
            cwd=book,
            env=_variables(book),
            stderr=output,
            start_new_session=True,
        )
    try:
        _wait_for(log, "Browse at")
        yield
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _preview(book: Path, edited: Path) -> float:
    """From saving a chapter until `quarto preview` has finished its page."""
    time.sleep(3)  # for the watcher to settle
    page = book / "_book" / edited.with_suffix(".html")
    start = time.perf_counter()
    _wait_for(page, _edit(book / edited), "runtime/book.js")
    return time.perf_counter() - start


def _wait_for(file: Path, *texts: str) -> None:
    deadline = time.monotonic() + 300
    while not (file.exists() and all(text in file.read_text() for text in texts)):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{file} never showed {texts}")
        time.sleep(0.1)
