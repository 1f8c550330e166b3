#!/usr/bin/env python3
"""Does what a page of the manual says, block by block, in a temporary folder that looks like a checkout.

    ```sh                          commands, which must succeed
    ```console                     "$ command", and then parts of its output in order; "..." stands for more
    ```json file=NAME              saved as NAME, in any language; `append=NAME` adds to the file
    ```cpp from=FILE               a part of FILE, which check_links.py compares with it
    ```sh needs=PROGRAM            left out without that program or NAME.sty; the page then counts as not run
    ```sh skip="why"               never run
    ```sh slow                     run only with GCSIM_SLOW_DOCS set; so are `slow test:` and `slow image:`
    <!-- test: COMMAND -->         a command that readers need not see
    <!-- image: PICTURE is FILE -->    the page's PICTURE must be the FILE that its commands made

Other languages are not run, but every block must name one. With GCSIM_UPDATE_DOCS set, pictures are written anew.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import ROOT, Block, blocks_of

NOT_RUN = 77


class Mismatch(Exception):
    pass


def is_installed(name: str) -> bool:
    if not name.endswith(".sty"):
        return shutil.which(name) is not None
    return is_installed("pdflatex") and subprocess.run(["kpsewhich", name], capture_output=True).returncode == 0


def expect_excerpt(excerpt: str, output: str) -> None:
    """Goes by words, so that it does not matter how columns are padded or lines broken."""
    rest = f" {' '.join(output.split())} "
    for part in re.split(r"\n|\.\.\.", excerpt):
        if words := " ".join(part.split()):
            _, found, after = rest.partition(f" {words} ")
            if not found:
                raise Mismatch(f"the page quotes\n{part}\nwhich is not at that place in\n{output}")
            rest = " " + after


def same_picture(shown: str, drawn: str) -> bool:
    """Another release of gnuplot draws the same figure with other strokes, so then only its words must agree."""
    def release(svg: str) -> list[str]:
        return re.findall(r"<desc>(.*)</desc>", svg)

    def words(svg: str) -> list[str]:
        return re.sub(r"<(desc|title)>.*</\1>|<[^>]*>", " ", svg).split()

    return shown == drawn if release(shown) == release(drawn) else sorted(words(shown)) == sorted(words(drawn))


class Reader:
    def __init__(self, gcsim: Path, page: Path, folder: Path) -> None:
        self.page = page
        self.folder = folder
        self.missing: set[str] = set()
        for name in "docs", "scenarios", "sim":
            (folder / name).symlink_to(ROOT / name)
        for name in "build", "scripts":
            (folder / name).mkdir()
            (folder / name / "gcsim").symlink_to(gcsim)

    def follow(self, block: Block) -> None:
        if not block.language or not block.marks.keys() <= {"file", "append", "from", "needs", "skip", "slow"}:
            raise Mismatch(f"expected a language and known marks:\n{__doc__}")
        if block.marks.get("skip") or ("slow" in block.marks and not os.environ.get("GCSIM_SLOW_DOCS")):
            return
        if "needs" in block.marks and not is_installed(block.marks["needs"]):
            self.missing.add(block.marks["needs"])
        elif name := block.marks.get("file") or block.marks.get("append"):
            with (self.folder / name).open("w" if "file" in block.marks else "a", encoding="utf-8") as file:
                file.write(block.text)
        elif block.language in ("sh", "bash", "shell", "test"):
            self.run(block.text)
        elif block.language == "console":
            for command, excerpt in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
                expect_excerpt(excerpt, self.run(command))
        elif block.language == "image":
            self.check_picture(*block.text.split(" is "))

    def run(self, commands: str) -> str:
        path = f"{self.folder / 'build'}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-euo", "pipefail", "-c", commands], cwd=self.folder,
                              env=os.environ | {"PATH": path}, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace")
        if done.returncode != 0:
            raise Mismatch(f"{commands}\nended with status {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def check_picture(self, picture: str, pattern: str) -> None:
        if not shutil.which("gnuplot"):
            self.missing.add("gnuplot")
            return
        shown = self.page.parent / picture
        [drawn] = self.folder.glob(pattern)
        if os.environ.get("GCSIM_UPDATE_DOCS"):
            shutil.copyfile(drawn, shown)
        elif not same_picture(shown.read_text(encoding="utf-8"), drawn.read_text(encoding="utf-8")):
            raise Mismatch(f"{picture} is out of date; run this test with GCSIM_UPDATE_DOCS=1")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gcsim", type=Path)
    parser.add_argument("page", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(arguments.gcsim.resolve(), arguments.page, Path(folder))
        for block in blocks_of(arguments.page):
            try:
                reader.follow(block)
            except Mismatch as mismatch:
                print(f"{arguments.page}:{block.line}: {mismatch}")
                return 1
    if reader.missing:
        print(f"Not run in full: {', '.join(sorted(reader.missing))} is not installed")
        return NOT_RUN
    return 0


if __name__ == "__main__":
    sys.exit(main())
