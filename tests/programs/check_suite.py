"""Runs the largest effects of `gcsim compare suite` on the real programs. Usage: check_suite.py GCSIM FOLDER [JDK...]

An effect is the ratio of pause time to the default weight's, for one program, heap, collector and JDK. A program
counts once, with its largest. An effect shows if the real ratio lies on the same side of 1, and on a logarithmic scale
at least half as far from it.
"""

import math
import os
import sys
from pathlib import Path
from typing import NamedTuple

from running import print_table, read_table, run
from suite import java_command
from timed_runs import COLLECTORS, Pauses, logged_run, median_of, read_pauses

EFFECTS = 3
REAL_RUNS = 7
LEAST_SHARE = 0.5

Row = dict[str, str]


class Flag(NamedTuple):
    name: str
    default: str


WEIGHT_FLAGS = {"serial": Flag("AdaptiveSizePolicyWeight", "10"), "parallel": Flag("AdaptiveSizePolicyWeight", "10"),
                "cms": Flag("CMSExpAvgFactor", "50")}


class Effect(NamedTuple):
    run: Row
    baseline: Row

    def ratio(self) -> float:
        return int(self.run["pause_total_ns"]) / int(self.baseline["pause_total_ns"])


def largest_effects(runs: list[Row]) -> list[Effect]:
    def case_of(row: Row) -> tuple[str, ...]:
        return tuple(row[axis] for axis in ("workload", "heap_factor", "collector", "jdk"))

    completed = [row for row in runs if row["outcome"] == "completed"]
    defaults = {case_of(row): row for row in completed if row["weight"] == WEIGHT_FLAGS[row["collector"]].default}
    effects = [Effect(row, defaults[case_of(row)]) for row in completed if case_of(row) in defaults]
    by_program: dict[str, Effect] = {}
    for effect in sorted(effects, key=lambda each: -abs(math.log(each.ratio()))):
        by_program.setdefault(effect.run["workload"], effect)
    return list(by_program.values())[:EFFECTS]


def heap_of(row: Row) -> str:
    return f"{int(row['max_heap_bytes']) >> 20}m"


def real_pauses(effect: Effect, folder: Path) -> list[Pauses]:
    """The medians at the default weight and at the other, whose runs take turns."""
    name, jdk, collector = effect.run["workload"], int(effect.run["jdk"]), effect.run["collector"]
    java = java_command(name, Path(os.environ[f"JDK{jdk}"]), folder / f"{name}-jdk{jdk}")
    flag = WEIGHT_FLAGS[collector].name
    heap = heap_of(effect.run)
    runs: dict[str, list[Pauses]] = {effect.baseline["weight"]: [], effect.run["weight"]: []}
    for number in range(REAL_RUNS):
        for weight, pauses in runs.items():
            options = [COLLECTORS[collector], f"-Xms{heap}", f"-Xmx{heap}", f"-XX:{flag}={weight}"]
            log = folder / f"{name}-jdk{jdk}-{collector}-{heap}-{weight}-{number}.log"
            pauses.append(read_pauses(logged_run([java[0], *options, *java[1:]], jdk, log).read_text()))
    return list(map(median_of, runs.values()))


def main(gcsim: Path, folder: Path, jdks: list[str]) -> None:
    run(gcsim, "compare", "suite", "--no-report", "-o", folder / "study")
    rows, missing = [], []
    runs = [row for row in read_table(folder / "study/runs.csv") if not jdks or row["jdk"] in jdks]
    for effect in largest_effects(runs):
        default, other = real_pauses(effect, folder)
        for row, real in (effect.baseline, default), (effect.run, other):
            # A young collection that fails is logged as one. The real count under Serial 21 has the refused ones too.
            young = int(row["young_collections"]) + int(row["promotion_failures"])
            ratios = f"{other.total / default.total:.2f} ({effect.ratio():.2f})" if row is effect.run else ""
            rows.append([row["workload"], row["collector"], row["jdk"], heap_of(row), row["weight"],
                         f"{real.young_count:.0f} ({young})", f"{real.full_count:.0f} ({row['full_collections']})",
                         f"{real.total:.0f} ({int(row['pause_total_ns']) / 1e6:.0f})", ratios])
        if math.log(other.total / default.total) / math.log(effect.ratio()) < LEAST_SHARE:
            missing.append(effect.run["workload"])
    print(f"The median of {REAL_RUNS} real runs, with gcsim's figure in brackets:\n")
    print_table(["program", "collector", "JDK", "heap", "weight", "young", "full", "pauses, ms", "ratio"], rows)
    if missing:
        sys.exit(f"The effect does not show for {', '.join(missing)}.")
    print("Each effect shows.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
