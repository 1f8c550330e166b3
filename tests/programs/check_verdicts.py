#!/usr/bin/env python3
"""Counts the full collections that `gcsim log` leaves unexplained in logs of real programs, on JDK 11 and later.

Prints a table in Markdown, and fails if over 2% of a JDK's are unexplained. $JDK11, $JDK17 and so on name the JDKs.
"""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from running import print_table, read_table, run
from programs import PROGRAMS

COLLECTORS = {11: ["Serial", "Parallel", "ConcMarkSweep"], 17: ["Serial", "Parallel"], 21: ["Serial", "Parallel"],
              25: ["Serial", "Parallel"]}
MOST_ALIVE_MIB = {"rhino": 9, "clojure": 10, "jython": 17, "xalan": 26}
MOST_UNEXPLAINED = 0.02


def heap_options(draw: random.Random, alive_mib: int, grows: bool) -> list[str]:
    limit = int(alive_mib * (draw.uniform(1.6, 5) if grows else draw.uniform(1.2, 1.7))) // 2 * 2 + 2
    options = [f"-Xms{draw.choice([6, 8, 12]) if grows else limit}m", f"-Xmx{limit}m"]
    if draw.random() < 0.4:
        options.append(f"-Xmn{draw.choice([2, 3]) if grows else max(2, int(limit * draw.uniform(0.1, 0.4)))}m")
    return options


def reasons_of_full(gcsim: Path, log: Path) -> list[str]:
    results = log.with_suffix("")
    run(gcsim, "log", log, "--no-report", "--overwrite", "-o", results)
    return [row["reason"] for row in read_table(results / "collections.csv") if row["kind"] == "full"]


def measure(gcsim: Path, jdk: int, folder: Path, draw: random.Random) -> tuple[int, Counter[str]]:
    """The number of logs, and their full collections by reason."""
    home = Path(os.environ[f"JDK{jdk}"])
    cases = list(itertools.product(MOST_ALIVE_MIB, COLLECTORS[jdk], (False, True)))
    reasons: Counter[str] = Counter()
    for program, collector, grows in cases:
        log = folder / f"{jdk}-{collector}-{program}-{'grows' if grows else 'tight'}.log"
        # A program may run out of memory, or thrash for good. Its log counts all the same.
        subprocess.run(["timeout", "20", home / "bin/java", "-XX:TieredStopAtLevel=1", f"-XX:+Use{collector}GC",
                        *heap_options(draw, MOST_ALIVE_MIB[program], grows), f"-Xlog:gc*:file={log}::filecount=0",
                        *PROGRAMS[program](folder, home)], capture_output=True, check=False)
        reasons.update(reasons_of_full(gcsim, log))
    return len(cases), reasons


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gcsim", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1, help="for the sizes of the heaps")
    parser.add_argument("--keep", type=Path, help="a folder for the logs and their results")
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    missed = False
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for jdk in COLLECTORS:
            logs, reasons = measure(arguments.gcsim, jdk, folder, draw)
            unexplained = reasons["unexplained"] + reasons["unjudged"]
            rows.append([jdk, logs, reasons.total(), unexplained])
            missed |= unexplained > MOST_UNEXPLAINED * reasons.total()
    print_table(["JDK", "logs", "full collections", "unexplained"], rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
