"""Reads the manual's pages."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^( *)```(?P<info>.*)\n(?P<text>(?s:.*?))^\1```$|"
                   r"^<!-- (?P<slow>slow )?(?P<kind>test|image): (?P<note>.*) -->$", re.MULTILINE)


@dataclass
class Block:
    """A fenced block, or a comment for the tests, whose language is `test` or `image`."""

    line: int
    language: str
    marks: dict[str, str]
    text: str


def blocks_of(page: Path) -> Iterator[Block]:
    source = page.read_text(encoding="utf-8")
    for found in BLOCK.finditer(source):
        line = source.count("\n", 0, found.start()) + 1
        if found["kind"]:
            yield Block(line, found["kind"], {"slow": ""} if found["slow"] else {}, found["note"])
        else:
            language, *marks = shlex.split(found["info"]) or [""]
            yield Block(line, language, dict(mark.partition("=")[::2] for mark in marks), found["text"])


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))
