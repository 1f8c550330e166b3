"""Runs the largest effects of `gcsim compare suite` on the real programs. Usage: check_suite.py GCSIM FOLDER [JDK...]

An effect is a ratio of pause time to the default weight's. The check takes the largest of two kinds: the geometric
means that the study reports, and the ratios of single cases, where a program counts once. An effect shows if the real
ratio lies on the same side of 1, and on a logarithmic scale at least half as far from it.
"""

import math
import os
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

from running import Failed, print_table, read_table, run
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


def effects_in(runs: list[Row]) -> list[Effect]:
    def case_of(row: Row) -> tuple[str, ...]:
        return tuple(row[axis] for axis in ("workload", "heap_factor", "collector", "jdk"))

    completed = [row for row in runs if row["outcome"] == "completed"]
    defaults = {case_of(row): row for row in completed if row["weight"] == WEIGHT_FLAGS[row["collector"]].default}
    return [Effect(row, defaults[case_of(row)]) for row in completed if case_of(row) in defaults]


def mean_of(effects: list[Effect]) -> float:
    return statistics.geometric_mean(each.ratio() for each in effects)


def largest_means(effects: list[Effect]) -> list[list[Effect]]:
    by_setting: dict[tuple[str, ...], list[Effect]] = {}
    for effect in effects:
        by_setting.setdefault(tuple(effect.run[axis] for axis in ("collector", "jdk", "weight")), []).append(effect)
    return sorted(by_setting.values(), key=lambda each: -abs(math.log(mean_of(each))))[:EFFECTS]


def largest_cases(effects: list[Effect]) -> list[Effect]:
    by_program: dict[str, Effect] = {}
    for effect in sorted(effects, key=lambda each: -abs(math.log(each.ratio()))):
        by_program.setdefault(effect.run["workload"], effect)
    return list(by_program.values())[:EFFECTS]


def shows(real: float, simulated: float) -> bool:
    return math.log(real) / math.log(simulated) >= LEAST_SHARE


def heap_of(row: Row) -> str:
    return f"{int(row['max_heap_bytes']) >> 20}m"


def real_pauses(effect: Effect, folder: Path, repeats: int) -> list[Pauses]:
    """The medians at the default weight and at the other, whose runs take turns."""
    name, jdk, collector = effect.run["workload"], int(effect.run["jdk"]), effect.run["collector"]
    java = java_command(name, Path(os.environ[f"JDK{jdk}"]), folder / f"{name}-jdk{jdk}")
    flag = WEIGHT_FLAGS[collector].name
    heap = heap_of(effect.run)
    runs: dict[str, list[Pauses]] = {effect.baseline["weight"]: [], effect.run["weight"]: []}
    for number in range(repeats):
        for weight, pauses in runs.items():
            options = [COLLECTORS[collector], f"-Xms{heap}", f"-Xmx{heap}", f"-XX:{flag}={weight}"]
            log = folder / f"{name}-jdk{jdk}-{collector}-{heap}-{weight}-{number}.log"
            command = [java[0], *options, "-XX:+ExitOnOutOfMemoryError", *java[1:]]
            pauses.append(read_pauses(logged_run(command, jdk, log).read_text()))
    return list(map(median_of, runs.values()))


def check_means(effects: list[Effect], folder: Path) -> list[str]:
    """Returns the names of those that do not show. A case that the real JVM cannot run is left out on both sides."""
    rows, missing = [], []
    for cases in largest_means(effects):
        real = {}
        for number, effect in enumerate(cases):
            try:
                default, other = real_pauses(effect, folder, 1)
                real[number] = other.total / default.total
            except Failed:
                print(f"{effect.run['workload']} fails in {heap_of(effect.run)} on JDK {effect.run['jdk']}", flush=True)
        setting = [cases[0].run[axis] for axis in ("collector", "jdk", "weight")]
        its, ours = statistics.geometric_mean(real.values()), mean_of([cases[number] for number in real])
        rows.append([*setting, f"{mean_of(cases):.2f}", f"{len(real)} of {len(cases)}", f"{ours:.2f}", f"{its:.2f}"])
        if not shows(its, ours):
            missing.append(f"the mean of {' '.join(setting)}")
    print_table(["collector", "JDK", "weight", "the study's mean", "cases that the JVM ran", "gcsim on those",
                 "the JVM"], rows)
    return missing


def check_cases(effects: list[Effect], folder: Path) -> list[str]:
    rows, missing = [], []
    for effect in largest_cases(effects):
        default, other = real_pauses(effect, folder, REAL_RUNS)
        for row, real in (effect.baseline, default), (effect.run, other):
            # A young collection that fails is logged as one. The real count under Serial 21 has the refused ones too.
            young = int(row["young_collections"]) + int(row["promotion_failures"])
            ratios = f"{other.total / default.total:.2f} ({effect.ratio():.2f})" if row is effect.run else ""
            rows.append([row["workload"], row["collector"], row["jdk"], heap_of(row), row["weight"],
                         f"{real.young_count:.0f} ({young})", f"{real.full_count:.0f} ({row['full_collections']})",
                         f"{real.total:.0f} ({int(row['pause_total_ns']) / 1e6:.0f})", ratios])
        if not shows(other.total / default.total, effect.ratio()):
            missing.append(effect.run["workload"])
    print(f"The median of {REAL_RUNS} real runs, with gcsim's figure in brackets:\n")
    print_table(["program", "collector", "JDK", "heap", "weight", "young", "full", "pauses, ms", "ratio"], rows)
    return missing


def main(gcsim: Path, folder: Path, jdks: list[str]) -> None:
    run(gcsim, "compare", "suite", "--no-report", "-o", folder / "study")
    effects = effects_in([row for row in read_table(folder / "study/runs.csv") if not jdks or row["jdk"] in jdks])
    if missing := check_means(effects, folder) + check_cases(effects, folder):
        sys.exit(f"The effect does not show for {', '.join(missing)}.")
    print("Each effect shows.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
