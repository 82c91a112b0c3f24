"""Build steps that run only when their inputs change, and survive interruption."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path


def fingerprint(inputs: Sequence[Path | str]) -> str:
    """A hash of strings, of files, and of everything in folders."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            digest.update(item.encode())
            continue
        for file in sorted(item.rglob("*")) if item.is_dir() else [item]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def is_complete(folder: Path, inputs: Sequence[Path | str]) -> bool:
    """Whether `folder` was last filled, to the end, from these inputs."""
    stamp = folder / ".complete"
    return stamp.exists() and stamp.read_text() == fingerprint(inputs)


def step(
    folder: Path, doing: str, inputs: Sequence[Path | str], fill: Callable[[Path], None]
) -> None:
    """Empty `folder` and `fill` it, unless it is complete already."""
    if is_complete(folder, inputs):
        return
    stamp, current = folder / ".complete", fingerprint(inputs)
    print(f"{doing} ...", flush=True)
    stamp.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.resolve().mkdir(parents=True)  # `.tools` may link to a deleted folder
    try:
        fill(folder)
    except Exception as error:
        raise SystemExit(
            f"{doing} failed. {type(error).__name__}: {error}\n"
            "Mend the cause and run the same command again; finished steps are kept."
        ) from error
    stamp.write_text(current)
