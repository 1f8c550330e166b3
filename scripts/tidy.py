#!/usr/bin/env python3
"""tidy.py BUILD JOBS SOURCE...: runs clang-tidy on the sources, with the compile commands in BUILD, for scripts/lint.

clang-tidy spends seconds on the library's headers, however small the source. So sources that have the same flags are
checked many at a time, as one unit that includes them. A source whose own names clash with another's waits for a later
unit.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

MOST_IN_A_UNIT = 40  # More would take clang-tidy over a gigabyte.

Flags = tuple[str, ...]


class Outcome(NamedTuple):
    findings: str
    postponed: list[Path]


def sources_by_flags(build: Path, sources: set[Path]) -> dict[Flags, list[Path]]:
    groups = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source in sources:
            words = shlex.split(entry["command"])
            # The compiler's warnings and parameters mean nothing to clang-tidy.
            flags = (word for word in words[1:words.index("-o")] if not word.startswith(("-W", "--param")))
            groups[tuple(flags)].append(source)
    return groups


def run(*command: str | Path) -> str:
    """What the command printed, if it failed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode == 0:
        return ""
    return re.sub(r"(?m)^\d+ warnings? generated\.\n", "", done.stdout) or f"{command[0]} failed\n"


def write_unit(unit: Path, sources: list[Path]) -> Path:
    unit.write_text("".join(f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n' for source in sources))
    return unit


def clashing(unit: Path, flags: Flags, sources: list[Path]) -> list[Path]:
    """The sources that do not compile after those before them."""
    errors = run("clang++", *flags, "-fsyntax-only", "-w", "-ferror-limit=0", write_unit(unit, sources))
    lines = {int(line) for line in re.findall(rf"In file included from {re.escape(str(unit))}:(\d+):", errors)}
    return [source for line, source in enumerate(sources, 1) if line in lines and line > 1]


def check(build: Path, flags: Flags, sources: list[Path]) -> Outcome:
    if len(sources) == 1:
        return Outcome(run("clang-tidy", "--quiet", sources[0], "--", *flags), [])
    # The build folder is in the checkout, so .clang-tidy holds there.
    with tempfile.TemporaryDirectory(dir=build) as folder:
        unit = Path(folder) / "unit.cpp"
        postponed = clashing(unit, flags, sources)
        sources = [source for source in sources if source not in postponed]
        findings = run("clang-tidy", "--quiet", write_unit(unit, sources), "--", *flags)
    if "[clang-diagnostic-error]" not in findings:
        return Outcome(findings, postponed)
    # An error counts only if a source has it alone.
    half = (len(sources) + 1) // 2
    first = check(build, flags, sources[:half])
    return Outcome(first.findings, postponed + first.postponed + sources[half:])


def split(sources: list[Path]) -> list[list[Path]]:
    # Against the build's order, so that a source cannot lean unnoticed on the one that the build puts before it.
    sources = sorted(sources, reverse=True)
    count = -(-len(sources) // MOST_IN_A_UNIT)
    return [sources[len(sources) * i // count:len(sources) * (i + 1) // count] for i in range(count)]


def tidy_findings(build: Path, jobs: int, sources: set[Path]) -> Iterator[str]:
    waiting = sources_by_flags(build, sources)
    with ThreadPoolExecutor(jobs) as pool:
        # For a source that the build does not compile, clang-tidy borrows the flags of a neighbour.
        unbuilt = sorted(sources.difference(*waiting.values()))
        of_unbuilt = pool.map(lambda source: run("clang-tidy", "--quiet", "-p", build, source), unbuilt)
        while units := [(flags, part) for flags, group in waiting.items() for part in split(group)]:
            units.sort(key=lambda unit: -len(unit[1]))
            waiting = defaultdict(list)
            for (flags, _), outcome in zip(units, pool.map(lambda unit: check(build, *unit), units)):
                waiting[flags] += outcome.postponed
                yield outcome.findings
        yield from of_unbuilt


def unused_declarations(source: Path) -> Iterator[str]:
    """clang-tidy looks for these two in a unit's own text only, not in what it includes."""
    code = re.sub(r"(?m)//.*|^#include.*", "", source.read_text())
    for match in re.finditer(r"(?m)^(?:using [\w:]*::(\w+);| *namespace (\w+) =)", code):
        name = match[1] or match[2]
        if not re.search(rf"(?<!::)\b{name}\b", code[match.end():]):
            line = code.count("\n", 0, match.start()) + 1
            yield f"{source}:{line}: error: '{name}' is declared and never used\n"


def main() -> int:
    build, jobs, *names = sys.argv[1:]
    sources = {Path(name).resolve() for name in names}
    unused = "".join(finding for source in sorted(sources) for finding in unused_declarations(source))
    print(unused, end="", flush=True)
    failed = bool(unused)
    for findings in tidy_findings(Path(build).resolve(), int(jobs), sources):
        print(findings, end="", flush=True)
        failed = failed or bool(findings)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
