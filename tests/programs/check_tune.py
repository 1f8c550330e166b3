"""Judges the advice of `gcsim tune` on the real JVM, against a grid of settings. Run `scripts/validate tune`."""

import argparse
import hashlib
import json
import re
import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Optional

from running import Failed, print_table, run
from timed_runs import HEAPS, TimedProgram, timed_programs

JDK = 21
COLLECTORS = {"serial": "-XX:+UseSerialGC", "parallel": "-XX:+UseParallelGC", "g1": "-XX:+UseG1GC"}
FINALISTS = 3

Options = list[str]


def grid(heap: int) -> list[Options]:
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
    default: float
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

    def given(self) -> Options:
        return [COLLECTORS[self.collector], f"-Xms{self.program.heap}m", f"-Xmx{self.program.heap}m"]

    def log(self, flags: Options, name: str) -> Path:
        digest = hashlib.sha256(" ".join(flags).encode()).hexdigest()[:12]
        return self.program.log_under(JDK, f"{digest}-{name}", flags)

    def real_run(self, flags: Options, name: str) -> Real:
        """It shares no code with gcsim's reader."""
        try:
            log = self.log(flags, name).read_text()
        except Failed:
            print(f"{self.program.name} fails under {' '.join(flags)}", file=sys.stderr)
            return Real(float("inf"), float("inf"))
        lengths = [float(length) for length in re.findall(r"\[gc *\] GC\(\d+\) Pause .* ([\d.]+)ms", log)]
        return Real(sum(lengths), max(lengths, default=0))

    def medians(self, settings: Sequence[Options], stage: str, repeats: int) -> list[Real]:
        """The settings take turns, so that a slow minute of the machine costs them all alike."""
        rounds = [[self.real_run(flags, f"{stage}{number}") for flags in settings] for number in range(repeats)]
        return [Real(statistics.median(each.total for each in runs), statistics.median(each.longest for each in runs))
                for runs in zip(*rounds)]

    def tune(self, source: Path, *more: str) -> Any:
        budget = ["--budget", self.options.budget] if self.options.budget else []
        start = time.monotonic()
        answer = json.loads(run(self.program.gcsim, "tune", source, *self.given(), *more, *budget, "--json",
                                "--overwrite", "-o", self.program.folder / "tuned"))
        return answer | {"seconds": time.monotonic() - start}

    def best_of_grid(self) -> Options:
        """The least of thirty runs owes much to chance, so the best few run again."""
        settings = [self.given() + setting for setting in grid(self.program.heap)[:self.options.grid]]
        finalists = [flags for _, flags in sorted(zip(self.medians(settings, "grid", 1), settings))[:FINALISTS]]
        return min(zip(self.medians(finalists, "grid", 3), finalists))[1]

    def verdict(self) -> Verdict:
        recording = self.program.recording(JDK)
        limit = 0.8 * self.medians([self.given()], "log", 3)[0].longest
        answers = [self.tune(recording), self.tune(self.log(self.given(), "log0")),
                   self.tune(recording, "--require", f"pause_max_ns<={limit:.3f}ms")]
        is_in_reach = answers[-1]["verdict"] != "out_of_reach"
        # None of these runs had a part in choosing a setting.
        default, best, from_recording, from_log, *limited = self.medians(
            [self.given(), self.best_of_grid(), *(each["options"] for each in answers[:2 + is_in_reach])], "final",
            self.options.repeats)
        return Verdict(f"{self.program.name}, {self.collector}", default.total, min(best.total, default.total),
                       from_recording.total, from_log.total, answers[0]["seconds"],
                       limited[0].longest <= limit if limited else None)


def report(verdicts: list[Verdict]) -> bool:
    print_table(["case", "default, ms", "the grid's best", "from a recording", "from a log", "search, s", "limit held"],
                [[each.name, *(f"{value:.0f}" for value in (each.default, each.best, each.from_recording,
                                                            each.from_log, each.seconds)),
                  {True: "yes", False: "no", None: "out of reach"}[each.limit_held]] for each in verdicts])
    near = sum(each.from_recording <= 1.1 * each.best for each in verdicts)
    worse = sum(each.from_recording > 1.05 * each.default for each in verdicts)
    cut = statistics.mean(1 - each.from_recording / each.default for each in verdicts)
    cut_from_log = statistics.mean(1 - each.from_log / each.default for each in verdicts)
    cut_of_grid = statistics.mean(1 - each.best / each.default for each in verdicts)
    held = [each.limit_held for each in verdicts if each.limit_held is not None]
    slowest = max(each.seconds for each in verdicts)
    print(f"Within 10% of the grid's best: {near} of {len(verdicts)}. Over 5% worse than the default: {worse}.\n"
          f"The mean cut in pause time is {cut:.0%} from a recording, {cut_from_log:.0%} from a log, and "
          f"{cut_of_grid:.0%} for the grid's best.\n"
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
    parser.add_argument("--repeats", type=int, default=5, help="real runs of each setting that is judged")
    parser.add_argument("--budget", type=int, help="for `gcsim tune`")
    options = parser.parse_args()
    programs = [each for each in timed_programs(options.gcsim, options.folder) if each.name in options.programs]
    verdicts = [Judge(each, name, options).verdict() for each in programs for name in options.collectors]
    return 0 if report(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
