"""The PDF, typeset from the text and figures that the site's render computed.

Quarto keeps executed chapters per format, so a second format would execute them all
again. Instead, their executed Markdown is staged as a book with no code to run.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import yaml

from scripts import sources
from scripts.paths import ASSETS, BUILD, FREEZE, PACKAGE, PDF, ROOT
from scripts.steps import is_complete, step

STAGE = BUILD / "pdf"


def build() -> None:
    step(STAGE, "Typesetting the PDF", _inputs(), _typeset)
    shutil.copy(STAGE / "_book" / PDF.name, PDF)


def discard_if_stale() -> None:
    if not is_complete(STAGE, _inputs()):
        PDF.unlink(missing_ok=True)


def _inputs() -> list[Path]:
    shared = [ASSETS, ROOT / "references.bib", FREEZE / ".inputs", Path(__file__)]
    return [*sources.pages(), *shared]


def _typeset(stage: Path) -> None:
    for page in sources.pages():
        _stage_page(page, stage)
    for folder in ASSETS, BUILD / "interactive", BUILD / "indexes":
        shutil.copytree(folder, stage / folder.relative_to(ROOT))
    shutil.copy(ROOT / "references.bib", stage)
    shutil.copytree(PACKAGE / "figures", stage / "fonts")

    config = yaml.safe_load((ROOT / "_quarto.yml").read_bytes())
    config |= yaml.safe_load((ASSETS / "pdf" / "format.yml").read_bytes())
    config["book"]["output-file"] = PDF.stem
    (stage / "_quarto.yml").write_text(yaml.safe_dump(config))
    quarto = Path(os.environ["QUARTO_BIN_PATH"]) / "quarto"
    # With more room, Pandoc collects garbage less often: a sixth off its time.
    variables = os.environ | {"GHCRTS": "-A256m"}
    result = subprocess.run(
        [quarto, "render"], cwd=stage, env=variables, capture_output=True, text=True
    )
    if result.returncode or "WARN" in result.stderr:
        raise RuntimeError(result.stderr)


def _stage_page(page: Path, stage: Path) -> None:
    name = page.relative_to(ROOT)
    staged, frozen = stage / name, FREEZE / name.with_suffix("")
    staged.parent.mkdir(exist_ok=True)
    text = sources.read(page)
    if sources.cells(text):
        record = json.loads((frozen / "execute-results" / "html.json").read_bytes())
        text = record["result"]["markdown"]
        shutil.copytree(frozen, staged.with_name(f"{page.stem}_files"))
    staged.write_text(text, encoding="utf-8")
