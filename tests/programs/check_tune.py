"""Judges the advice of `gcsim tune` on the real JVM, against a grid of settings. Run `scripts/validate tune`."""

import argparse
import hashlib
import json
import re
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Optional

from running import Failed, print_table, run
from timed_runs import HEAPS, TimedProgram, timed_programs

JDK = 21
COLLECTORS = {"serial": "-XX:+UseSerialGC", "parallel": "-XX:+UseParallelGC", "g1": "-XX:+UseG1GC"}


def grid(heap: int) -> list[list[str]]:
    """Thirty settings. Half of them touch the heap beforehand, so that `tune` does not win by that alone."""
    tenuring = ["", "-XX:MaxTenuringThreshold=0", "-XX:MaxTenuringThreshold=2 -XX:SurvivorRatio=3"]
    return [f"-Xmn{heap * percent // 100}m {own} {touch}".split() for touch in ("-XX:+AlwaysPreTouch", "")
            for own in tenuring for percent in (50, 33, 65, 20, 80)]


class Real(NamedTuple):
    """In milliseconds."""
    total: float
    longest: float


@dataclass
class Verdict:
    name: str
    default: Real
    best: float
    from_recording: float
    from_log: float
    seconds: float
    limit_held: Optional[bool]  # None if `tune` found the limit out of reach.


@dataclass
class Judge:
    program: TimedProgram
    collector: str
    options: argparse.Namespace

    def given(self) -> list[str]:
        return [COLLECTORS[self.collector], f"-Xms{self.program.heap}m", f"-Xmx{self.program.heap}m"]

    def log(self, flags: list[str], number: int) -> Path:
        digest = hashlib.sha256(" ".join(flags).encode()).hexdigest()[:12]
        return self.program.log_under(JDK, f"{digest}-{number}", flags)

    def real(self, flags: list[str]) -> Real:
        """The medians of several runs. It shares no code with gcsim's reader."""
        runs = [[float(length) for length in re.findall(r"\[gc *\] GC\(\d+\) Pause .* ([\d.]+)ms", log.read_text())]
                for log in (self.log(flags, number) for number in range(self.options.repeats))]
        totals: list[float] = [sum(each) for each in runs]
        longest: list[float] = [max(each, default=0.0) for each in runs]
        return Real(statistics.median(totals), statistics.median(longest))

    def tune(self, source: Path, *more: str) -> Any:
        budget = ["--budget", self.options.budget] if self.options.budget else []
        return json.loads(run(self.program.gcsim, "tune", source, *self.given(), *more, *budget, "--json",
                              "--overwrite", "-o", self.program.folder / "tuned"))

    def best_of_grid(self) -> float:
        totals = []
        for setting in grid(self.program.heap)[:self.options.grid]:
            try:
                totals.append(self.real(self.given() + setting).total)
            except Failed:
                print(f"{self.program.name} fails under {' '.join(self.given() + setting)}", file=sys.stderr)
        return min(totals)

    def verdict(self) -> Verdict:
        recording = self.program.recording(JDK)
        default = self.real(self.given())
        start = time.monotonic()
        from_recording = self.tune(recording)
        seconds = time.monotonic() - start
        from_log = self.tune(self.log(self.given(), self.options.repeats))
        limit = 0.8 * default.longest
        limited = self.tune(recording, "--require", f"pause_max_ns<={limit:.3f}ms")
        held = None if limited["verdict"] == "out_of_reach" else self.real(limited["options"]).longest <= limit
        return Verdict(f"{self.program.name}, {self.collector}", default, min(self.best_of_grid(), default.total),
                       self.real(from_recording["options"]).total, self.real(from_log["options"]).total, seconds, held)


def report(verdicts: list[Verdict]) -> bool:
    print_table(["case", "default, ms", "the grid's best", "from a recording", "from a log", "search, s", "limit held"],
                [[each.name, *(f"{value:.0f}" for value in (each.default.total, each.best, each.from_recording,
                                                            each.from_log, each.seconds)),
                  {True: "yes", False: "no", None: "out of reach"}[each.limit_held]] for each in verdicts])
    near = sum(each.from_recording <= 1.1 * each.best for each in verdicts)
    worse = sum(each.from_recording > 1.05 * each.default.total for each in verdicts)
    cut = statistics.mean(1 - each.from_recording / each.default.total for each in verdicts)
    cut_from_log = statistics.mean(1 - each.from_log / each.default.total for each in verdicts)
    held = [each.limit_held for each in verdicts if each.limit_held is not None]
    slowest = max(each.seconds for each in verdicts)
    print(f"Within 10% of the grid's best: {near} of {len(verdicts)}. Over 5% worse than the default: {worse}.\n"
          f"The mean cut in pause time is {cut:.0%} from a recording, and {cut_from_log:.0%} from a log.\n"
          f"The required longest pause held in {sum(held)} of {len(held)}. The slowest search took {slowest:.0f} s.")
    return (near >= 0.9 * len(verdicts) and worse == 0 and cut_from_log >= 0.75 * cut and bool(held)
            and sum(held) >= 0.9 * len(held) and slowest < 60)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/validate tune")
    parser.add_argument("gcsim", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--programs", nargs="+", choices=HEAPS, default=list(HEAPS))
    parser.add_argument("--collectors", nargs="+", choices=COLLECTORS, default=list(COLLECTORS))
    parser.add_argument("--grid", type=int, default=30, help="how many settings of the grid to run")
    parser.add_argument("--repeats", type=int, default=3, help="real runs of each setting")
    parser.add_argument("--budget", type=int, help="for `gcsim tune`")
    options = parser.parse_args()
    programs = [each for each in timed_programs(options.gcsim, options.folder) if each.name in options.programs]
    verdicts = [Judge(each, name, options).verdict() for each in programs for name in options.collectors]
    return 0 if report(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
