#!/usr/bin/env python3
"""Fits a scenario to one GC log of each program, and compares it with a real JVM at three sizes of young generation.

Prints a table in Markdown, and fails if a figure is outside its bound.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from running import print_table, read_table, run
from programs import PROGRAMS

CHURN = Path(__file__).resolve().parents[1] / "benchmarks/Churn.java"
COLLECTORS = {"serial": "-XX:+UseSerialGC", "parallel": "-XX:+UseParallelGC", "cms": "-XX:+UseConcMarkSweepGC",
              "g1": "-XX:+UseG1GC"}
# The young generation's size against that of the fitted log, and the error that is allowed there.
BOUNDS = {1.0: 0.10, 0.5: 0.25, 2.0: 0.25}
AGES = re.compile(r"\nDesired survivor size.*\n(- age.*\n)*")
UNIFIED_AGES = re.compile(r".*\[gc,age *\].*\n")


@dataclass
class Program:
    arguments: Callable[[Path, Path], list[str]]
    heap_mib: int = 512
    young_mib: int = 8


@dataclass
class Collections:
    young: int
    promoted: int


def churn(*arguments: str) -> Callable[[Path, Path], list[str]]:
    def compiled(folder: Path, jdk: Path) -> list[str]:
        run(jdk / "bin/javac", "-d", folder, CHURN)
        return ["-cp", str(folder), "Churn", "run", *arguments]
    return compiled


ALL = {"churn-light": Program(churn("30000000"), 64, 16),
       "churn-heavy": Program(churn("30000000", "8192", "30"), 512, 64),
       **{name: Program(arguments) for name, arguments in PROGRAMS.items()}}


def count_unified(log: str) -> Collections:
    """G1 logs whole regions, and what a mixed pause promotes does not show."""
    total = Collections(0, 0)
    region = re.search(r"Heap [Rr]egion [Ss]ize: (\d+)M", log)
    for number in re.findall(r"(GC\(\d+\)) Pause Young(?! \(Mixed).* \d+M->", log):
        old = re.search(re.escape(number) + r" (?:Tenured|ParOldGen|CMS|Old regions): (\d+)\S*?->(\d+)", log)
        if old:
            total.young += 1
            total.promoted += max(0, int(old[2]) - int(old[1])) * (int(region[1]) << 20 if region else 1024)
    return total


def count(log: str) -> Collections:
    """Shares no code with gcsim's reader."""
    if log.startswith("["):
        return count_unified(log)
    total = Collections(0, 0)
    pauses = re.sub(r"[\d.]+: \[CMS-concurrent.*\n", "", AGES.sub("", log))
    for entry in re.findall(r"\[GC \(.*\[(?:DefNew|ParNew|PSYoungGen).*", pauses):
        sizes = [(int(before), int(after)) for before, after in re.findall(r"(\d+)K->(\d+)K", entry)]
        young, old, heap = sizes[0], sizes[1], sizes[min(2, len(sizes) - 1)]
        if "promotion failed" not in entry and "--" not in entry and young[0] != young[1]:
            old_after = old[0] if len(sizes) > 2 else heap[1] - young[1]
            total.young += 1
            total.promoted += max(0, old_after - (heap[0] - young[0])) * 1024
    return total


class Trial:
    """One program under one collector. Logs that its folder already holds are used again."""

    def __init__(self, program: Program, folder: Path, options: argparse.Namespace) -> None:
        self.program, self.folder, self.options = program, folder, options
        folder.mkdir(parents=True, exist_ok=True)

    def young(self, scale: float) -> str:
        return f"-Xmn{self.program.young_mib * scale * self.options.scale:.0f}m"

    def real_log(self, scale: float) -> str:
        log = self.folder / f"{self.options.collector}{self.young(scale)}.log"
        if not log.exists():
            heap = f"{self.program.heap_mib}m"
            logging = (["-XX:+PrintGCDetails", "-XX:+PrintTenuringDistribution", f"-Xloggc:{log}.part"]
                       if (self.options.jdk / "jre").exists() else [f"-Xlog:gc*,gc+age=trace:file={log}.part"])
            run(self.options.jdk / "bin/java", COLLECTORS[self.options.collector], f"-Xms{heap}", f"-Xmx{heap}",
                self.young(scale), *logging, *self.program.arguments(self.folder, self.options.jdk))
            Path(f"{log}.part").rename(log)
        return log.read_text()

    def fit(self, name: str, log: str) -> Path:
        (self.folder / f"{name}.log").write_text(log)
        scenario = self.folder / f"{name}.json"
        run(self.options.gcsim, "fit", self.folder / f"{name}.log", "-o", scenario, "--overwrite")
        return scenario

    def simulate(self, scenario: Path, scale: float) -> Collections:
        results = self.folder / "results"
        run(self.options.gcsim, "run", scenario, self.young(scale), "--no-report", "--overwrite", "-o", results)
        (row,) = read_table(results / "runs.csv")
        return Collections(int(row["young_collections"]), int(row["promoted_bytes"]))

    def rows(self, name: str) -> list[list[str]]:
        log = self.real_log(1)
        scenarios = [self.fit("plain", UNIFIED_AGES.sub("", AGES.sub("", log))), self.fit("with-ages", log)]
        rows = []
        for scale, bound in BOUNDS.items():
            real = count(self.real_log(scale))
            plain, with_ages = (self.simulate(scenario, scale) for scenario in scenarios)
            rows.append([name if scale == 1 else "", self.young(scale)[4:], str(real.young),
                         error(plain.young, real.young, bound), f"{real.promoted / (1 << 20):.1f}",
                         *(error(each.promoted, real.promoted, bound) for each in (plain, with_ages))])
        return rows


def error(simulated: int, real: int, bound: float) -> str:
    share = (simulated - real) / max(real, 1)
    return f"{share:+.0%}" if abs(share) <= bound else f"**{share:+.0%}**"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gcsim", required=True)
    parser.add_argument("--jdk", type=Path, required=True, help="the folder of a JDK, 8 or later; for G1, 17 or later")
    parser.add_argument("--collector", choices=list(COLLECTORS), default="serial")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size of young generation")
    parser.add_argument("--only", action="append", choices=list(ALL), help="a program to run, instead of all")
    parser.add_argument("--keep", type=Path, help="a folder to keep the logs and scenarios in")
    options = parser.parse_args()

    header = ["program", "`-Xmn`", "young collections", "error", "promoted MiB", "error", "error, with ages"]
    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        for name in options.only or ALL:
            print(f"{name}...", file=sys.stderr)
            rows += Trial(ALL[name], (options.keep or Path(temporary)) / name, options).rows(name)
    print_table(header, rows)
    if any("**" in cell for row in rows for cell in row):
        sys.exit("The figures in bold are outside their bounds.")


if __name__ == "__main__":
    main()
