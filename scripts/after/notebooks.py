"""A chapter as a notebook: code from its source, and prose from its rendered page.

The page has the numbers, citations and cross-references already filled in.
"""

import copy
import json
import os
import re
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from generalisation import exercises, labs
from scripts import sources, templates
from scripts.before.bundle import wheel
from scripts.paths import SITE

BREAK = "\N{SYMBOL FOR RECORD SEPARATOR}"  # stands on both sides of a code cell's index
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
PAGE_ONLY = (
    "script, nav, .code-fold, .lab-live, .lab img, .feedback, "
    ".answer :is(button, label.entry), .callout-icon-container, .screen-reader-only"
)


def write(chapter: Path, page: BeautifulSoup) -> None:
    main = copy.copy(page.main)
    assert main
    site = os.environ.get("BOOK_URL", "").rstrip("/")
    install = templates.render("install.md", site=site, wheel=wheel().name)
    _add_references(main, page)
    _resolve_links(main, site and f"{site}/{chapter.parent.name}/{chapter.stem}.html")
    code = _extract_code(main, sources.cells(sources.read(chapter)))
    for tag in main.select(PAGE_ONLY):
        tag.decompose()
    for exercise in main.select(".exercise-card"):
        exercise.insert_before(page.new_tag("hr"))

    title, *parts = _Converter().convert_soup(main).strip().split("\n", 1)
    cells = [_text_cell(title), _text_cell(install)]
    for place, part in enumerate("".join(parts).split(BREAK)):
        if place % 2:
            cells.append(_code_cell(code[int(part)]))
        else:
            sections = re.split(r"\n(?=## )", part)
            cells += [_text_cell(section) for section in sections if section.strip()]
    # Plain JSON, because importing nbformat would slow every preview.
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": KERNEL}}
    (SITE / "notebooks").mkdir(exist_ok=True)
    file = SITE / "notebooks" / f"{chapter.stem}.ipynb"
    file.write_text(json.dumps(notebook | {"cells": cells}, indent=1))


def _text_cell(source: str) -> dict[str, object]:
    return {"cell_type": "markdown", "metadata": {}, "source": source.strip()}


def _code_cell(source: str) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    return _text_cell(source) | {"cell_type": "code"} | unrun


def _extract_code(main: Tag, cells: list[str]) -> list[str]:
    """Replace cells, labs and editors by markers; return the code that those index."""
    code: list[str] = []

    def marker(text: str) -> str:
        code.append(re.sub(r"(?m)^#\|.*\n", "", text).strip())
        return f"{BREAK}{len(code) - 1}{BREAK}"

    for cell in main.select("div.cell[data-execution_count]"):
        cell.replace_with(marker(cells[int(str(cell["data-execution_count"])) - 1]))
    for section in main.select("[data-lab]"):
        lab = labs.find(str(section["data-lab"]))
        section.append(marker(templates.render("lab-cell.txt", lab=lab)))
    for form in main.select(".answer[data-type=code]"):
        exercise = exercises.catalogue()[str(form["data-name"])]
        form.replace_with(marker(templates.render("exercise-cell.txt", it=exercise)))
    return code


def _add_references(main: Tag, page: BeautifulSoup) -> None:
    """Show the works that the chapter cites, which its page keeps hidden."""
    if references := main.select_one("#refs"):
        heading = page.new_tag("h2", string="References")
        references.insert_before(heading)


def _resolve_links(main: Tag, address: str) -> None:
    """Point links within the book at the published site, or leave only their text."""
    for link in main.select("a[href]:not([href^=http])"):
        if address:
            link["href"] = urljoin(address, str(link["href"]))
        else:
            link.unwrap()


class _Converter(MarkdownConverter):
    class Options:
        heading_style = "atx"
        bullets = "-"
        code_language = "python"

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        classes = el.get_attribute_list("class")
        if "display" in classes:
            return f"\n\n$$\n{el.get_text().strip()}\n$$\n\n"
        return f"${el.get_text()}$" if "math" in classes else text

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        titled = "callout-title-container" in el.get_attribute_list("class")
        return f"\n\n**{text.strip()}**\n\n" if titled else f"\n\n{text.strip()}\n\n"

    def convert_ol(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.get("type") == "a":  # Markdown has no lettered lists
            text = re.sub(r"(?m)^(\d)\.", lambda n: f"- ({chr(96 + int(n[1]))})", text)
        return f"\n\n{text}\n\n"

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>{text}\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<summary>{text}</summary>\n\n"
