#!/usr/bin/env python3
"""Records real programs, simulates the traces under Serial, and holds the results against the real JVM's.

Prints the tables of docs/recording.md, and fails if a figure is outside its bound.
"""

import argparse
import json
import re
import resource
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from running import print_table, read_table, run
from programs import DEFAULT_JDK, PROGRAMS

YOUNG_SIZES = ["4m", "8m"]
# The heap never fills, so that every collection is a young one.
HEAP = ["-XX:+UseSerialGC", "-Xms512m", "-Xmx512m"]
# Escape analysis removes allocations from the moment a method is compiled, and recording moves that moment.
JAVA_OPTIONS = [*HEAP, "-XX:MetaspaceSize=256m", "-XX:-DoEscapeAnalysis"]
LAYOUTS: dict[str, list[str]] = {
    "default": [], "uncompressed": ["-XX:-UseCompressedOops"], "compact": ["-XX:+UseCompactObjectHeaders"]}
MIB = 1 << 20

MIN_ALLOCATED = 200 * MIB
MAX_COUNT_ERROR = 0.05
MAX_PROMOTED_ERROR = 0.10
MAX_SLOWDOWN = 50
MAX_SLOWDOWN_WITHOUT_GRAPH = 10


@dataclass
class Time:
    cpu: float
    wall: float


@dataclass
class Collections:
    young: int
    promoted: int


def timed(*command: object) -> Time:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Time(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.monotonic() - start)


class Trial:
    """One program, on one JDK."""

    def __init__(self, name: str, gcsim: Path, jdk: Path, folder: Path) -> None:
        self.name, self.gcsim, self.folder = name, gcsim, folder
        self.java = [str(jdk / "bin/java"), *JAVA_OPTIONS]
        self.arguments = PROGRAMS[name](folder, jdk)
        self.allocated = 0

    def run_plainly(self) -> Time:
        return timed(*self.java, *self.arguments)

    def record(self, trace: str, *options: str) -> Time:
        return timed(self.gcsim, "record", "--eden", "3m", *options, "-o", self.folder / trace, "--", *self.java,
                     *self.arguments)

    def real(self, young: str, *options: str) -> Collections:
        log = self.folder / "gc.log"
        run(*self.java, f"-Xmn{young}", *options, f"-Xlog:gc,gc+heap:file={log}", *self.arguments)
        text = log.read_text()
        if "Pause Full" in text:
            sys.exit(f"{self.name} had a full collection, so the growth of its old generation is not its promotion")
        growth = [int(after) - int(before) for before, after in re.findall(r"Tenured: (\d+)K\S*->(\d+)K", text)]
        return Collections(text.count("Pause Young"), sum(growth) * 1024)

    def simulated(self, trace: str, young: str, *options: str) -> Collections:
        scenario, results = self.folder / "scenario.json", tempfile.mkdtemp(dir=self.folder)
        scenario.write_text(json.dumps({"flags": [*HEAP, f"-Xmn{young}"], "workload": {"trace": trace}}))
        run(self.gcsim, "run", scenario, *options, "--no-report", "-o", results)
        (row,) = read_table(Path(results, "runs.csv"))
        self.allocated = int(row["allocated_bytes"])
        return Collections(int(row["young_collections"]), int(row["promoted_bytes"]))


class Tables:
    def __init__(self) -> None:
        self.accuracy = [["program", "`-Xmn`", "young collections, real", "simulated", "promoted MiB, real",
                          "simulated", "simulated, `--no-graph`"]]
        self.speed = [["program", "MiB allocated", "plain run, CPU (elapsed)", "recording", "with `--no-graph`"]]
        self.layouts = [["program", "layout", "MiB allocated", "young collections, real", "simulated",
                         "promoted MiB, real", "simulated"]]
        self.misses: list[str] = []

    def require(self, holds: bool, miss: str) -> None:
        if not holds:
            self.misses.append(miss)

    def add(self, trial: Trial) -> None:
        plain, graph, lifetimes = trial.run_plainly(), trial.record("g.gctb"), trial.record("l.gctb", "--no-graph")
        for young in YOUNG_SIZES:
            self.add_accuracy(trial, young)
        self.speed.append([trial.name, f"{trial.allocated / MIB:.0f}", f"{plain.cpu:.1f} s ({plain.wall:.1f} s)",
                           *(f"{t.cpu / plain.cpu:.1f}x ({t.wall / plain.wall:.1f}x)" for t in (graph, lifetimes))])
        self.require(trial.allocated >= MIN_ALLOCATED, f"{trial.name} allocates too little")
        self.require(graph.cpu <= MAX_SLOWDOWN * plain.cpu, f"{trial.name}: recording is too slow")
        self.require(lifetimes.cpu <= MAX_SLOWDOWN_WITHOUT_GRAPH * plain.cpu, f"{trial.name}: --no-graph is too slow")

    def add_accuracy(self, trial: Trial, young: str) -> None:
        real, lifetimes, graph = trial.real(young), trial.simulated("l.gctb", young), trial.simulated("g.gctb", young)
        count_error = graph.young / real.young - 1
        self.accuracy.append([
            trial.name, young, str(real.young), f"{graph.young} ({count_error:+.1%})", f"{real.promoted / MIB:.2f}",
            *(f"{c.promoted / MIB:.2f} ({c.promoted / real.promoted - 1:+.1%})" for c in (graph, lifetimes))])
        self.require(abs(count_error) <= MAX_COUNT_ERROR, f"{trial.name}, -Xmn{young}: young collections")
        self.require(abs(graph.promoted / real.promoted - 1) <= MAX_PROMOTED_ERROR,
                     f"{trial.name}, -Xmn{young}: promoted bytes")

    def add_layouts(self, trial: Trial) -> None:
        trial.record("g.gctb")
        for layout, options in LAYOUTS.items():
            real, simulated = trial.real(YOUNG_SIZES[0], *options), trial.simulated("g.gctb", YOUNG_SIZES[0], *options)
            count_error = simulated.young / real.young - 1
            self.layouts.append([
                trial.name, layout, f"{trial.allocated / MIB:.0f}", str(real.young),
                f"{simulated.young} ({count_error:+.1%})", f"{real.promoted / MIB:.2f}",
                f"{simulated.promoted / MIB:.2f} ({simulated.promoted / real.promoted - 1:+.1%})"])
            self.require(abs(count_error) <= MAX_COUNT_ERROR, f"{trial.name}, {layout} layout: young collections")

    def print(self) -> None:
        for header, *rows in (table for table in (self.accuracy, self.speed, self.layouts) if len(table) > 1):
            print_table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gcsim", type=Path, required=True)
    parser.add_argument("--jdk", type=Path, default=DEFAULT_JDK)
    parser.add_argument("--only", action="append", choices=list(PROGRAMS), help="a program to run, instead of all")
    parser.add_argument("--layouts", action="store_true",
                        help="instead, hold one recording against the JVM under each object layout; needs JDK 25")
    options = parser.parse_args()

    tables = Tables()
    add = tables.add_layouts if options.layouts else tables.add
    try:
        for name in options.only or PROGRAMS:
            print(f"{name}...", file=sys.stderr)
            with tempfile.TemporaryDirectory() as folder:
                add(Trial(name, options.gcsim, options.jdk, Path(folder)))
    finally:
        tables.print()
    if tables.misses:
        sys.exit("outside the bounds:\n  " + "\n  ".join(tables.misses))


if __name__ == "__main__":
    main()
