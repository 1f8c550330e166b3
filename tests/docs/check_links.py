#!/usr/bin/env python3
"""Checks that the manual's links lead to files and headings, that a block marked `from=FILE` is a part of that file,
and that the README links to every page."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pages import ROOT, blocks_of, prose_of


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    prose = re.sub(r"`[^`]*`", "", prose_of(page))
    for link in re.findall(r'(?:\]\(|<img src=")([^)"]+)', prose):
        if "://" not in link:
            file, _, anchor = link.partition("#")
            yield ((page.parent / file).resolve() if file else page), anchor


def anchors_of(page: Path) -> set[str]:
    """As GitHub derives them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults() -> Iterator[str]:
    readme = ROOT / "README.md"
    manual = sorted(ROOT.glob("docs/**/*.md"))
    for page in [readme, ROOT / "CONTRIBUTING.md", *manual]:
        for file, anchor in links_of(page):
            if not file.exists():
                yield f"{page}: there is no {file}"
            elif anchor and anchor not in anchors_of(file):
                yield f"{page}: {file.name} has no heading #{anchor}"
        for block in blocks_of(page):
            if "from" in block.marks and block.text not in (page.parent / block.marks["from"]).read_text("utf-8"):
                yield f"{page}:{block.line}: {block.marks['from']} no longer has these lines"
    listed = {file for file, _ in links_of(readme)}
    yield from (f"{readme}: its table lacks {page.name}" for page in manual if page not in listed)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
