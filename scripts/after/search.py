"""The search index, with a section's reading text in place of all its source."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

from scripts.paths import SITE

UNSEARCHED = "script, nav, .code-fold, .lab-live, .answer, section.level2"


def reindex(soups: dict[Path, BeautifulSoup]) -> None:
    index = SITE / "search.json"
    if not index.exists():  # a render of one page may leave none
        return
    entries = json.loads(index.read_bytes())
    for entry in entries:
        name, _, anchor = entry["href"].partition("#")
        if soup := soups.get(SITE / name):
            section = soup.find(id=anchor) if anchor else soup.main
            assert section
            skipped = {id(s) for tag in section.select(UNSEARCHED) for s in tag.strings}
            text = "".join(s for s in section.strings if id(s) not in skipped)
            entry["text"] = " ".join(text.split())
    index.write_text(json.dumps(entries))
