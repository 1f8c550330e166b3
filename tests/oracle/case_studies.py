"""Replays every setting of G1's bundled scenarios on a real JVM, which must show what docs/case-studies.md says."""

import copy
import itertools
import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from record import Recording, record
from tools import Row, Tools, print_table

SCENARIOS = Path(__file__).resolve().parents[2] / "scenarios"
# The replayer's list of regions and phases would add to every pause.
LOGGING = "-Xlog:gc+ihop=debug,gc+heap+region=off,gc+phases*=off,gc+tlab=off,gc+age=off::none"
PROLOGUE_OBJECTS = 2

Measures = dict[str, float]
Settings = dict[str, Any]


@dataclass
class Study:
    name: str
    measures: list[str]
    # Given each measure's values, in the order of the scenario's settings.
    shows_effect: Callable[..., bool]


def powers_of_two_take_twice_the_heap(failed: list[float], arrays: list[float], regions: list[float]) -> bool:
    half, whole = 2, 6
    return failed == [0, 0, 1, 0, 0, 0, 1, 0] and regions[half] == arrays[half] and regions[whole] == 2 * arrays[whole]


def only_jdk_17_fails(failed: list[float], regions: list[float]) -> bool:
    return failed == [1, 0, 0] and regions == [14, 14, 14]


def threshold_collapses(lowest: list[float], cycles: list[float]) -> bool:
    slow, fast = 0, 1
    return lowest[fast] < lowest[slow] / 4 and cycles[fast] >= cycles[slow] + 5


def lowest_goal_costs_more(pauses: list[float], total: list[float]) -> bool:
    return pauses[-1] > 2 * pauses[0] and total[-1] > 1.5 * total[0]


def fixed_young_size_fails_from_jdk_21(failures: list[float], full: list[float]) -> bool:
    expected = [False, False, False, True, False, True]
    return [count > 3 for count in failures] == expected and [count > 0 for count in full] == expected


STUDIES = [
    Study("g1-power-of-two", ["out of memory", "objects", "humongous regions"], powers_of_two_take_twice_the_heap),
    Study("g1-fragmentation", ["out of memory", "humongous regions"], only_jdk_17_fails),
    Study("g1-ihop-collapse", ["lowest threshold, MB", "cycles"], threshold_collapses),
    Study("g1-pause-goal", ["collections", "total pause, ms"], lowest_goal_costs_more),
    Study("g1-to-space-exhausted", ["evacuation failures", "full collections"], fixed_young_size_fails_from_jdk_21),
]


def measure_real(recording: Recording) -> Measures:
    after_prologue = re.split(r"Pause Full .*ms\n", recording.log, maxsplit=1)[1]
    rows = recording.rows[1:]

    def numbers(pattern: str) -> list[float]:
        return [float(number) for number in re.findall(pattern, after_prologue)]

    return {
        "out of memory": recording.facts["out_of_memory"],
        "objects": recording.facts["allocated_objects"] - PROLOGUE_OBJECTS,
        "humongous regions": numbers(r"Humongous regions: \d+->(\d+)")[-1],
        "lowest threshold, MB": min(numbers(r"Basic information.* threshold: (\d+)B"), default=0) / 2 ** 20,
        "cycles": sum(row["step"] == "concurrent_start" for row in rows),
        "collections": len(rows),
        "full collections": sum(row["kind"] == "full" for row in rows),
        "total pause, ms": sum(numbers(r"GC\(\d+\) Pause .* ([\d.]+)ms")),
        "evacuation failures": sum(int(row["promotion_failed"]) for row in rows),
    }


def measure_simulated(run: Row, collections: list[Row]) -> Measures:
    rows = [row for row in collections if row["run"] == run["run"]]
    return {
        "out of memory": run["outcome"] == "out_of_memory",
        "objects": int(run["allocated_objects"]),
        "humongous regions": int(rows[-1]["humongous_regions_after"]),
        "lowest threshold, MB": min(int(row["marking_threshold_bytes"]) for row in rows) / 2 ** 20,
        "cycles": int(run["concurrent_cycles"]),
        "collections": len(rows),
        "full collections": int(run["full_collections"]),
        "total pause, ms": int(run["pause_total_ns"]) / 1e6,
        "evacuation failures": int(run["evacuation_failures"]),
    }


def apply(scenario: Settings, axis: str, value: object) -> None:
    if axis == "options":
        scenario["flags"] += " " + scenario["sweep"][axis][value]
    elif axis[0].isupper():
        scenario["flags"] += f" -XX:{axis}={value}"
    else:
        *path, key = axis.split(".")
        node: Any = scenario
        for step in path:
            node = node[step] if isinstance(node, dict) else next(item for item in node if item["name"] == step)
        node[key] = value


def replay(tools: Tools, scenario: Settings, values: tuple[object, ...]) -> Recording:
    scenario = copy.deepcopy(scenario)
    for axis, value in zip(scenario["sweep"], values):
        apply(scenario, axis, value)
    region_mb = re.findall(r"G1HeapRegionSize=(\d+)m", scenario["flags"]) or ["1"]
    flags = [*scenario["flags"].split(), f"-XX:ActiveProcessorCount={scenario['machine']['processors']}", LOGGING]
    with tempfile.TemporaryDirectory() as folder:
        trace = tools.generate(scenario["workload"], Path(folder, "trace.gctrace"), int(region_mb[0]))
        return record(tools, trace, scenario["jdk"], flags, paced=True)


def check(tools: Tools, study: Study) -> bool:
    path = SCENARIOS / f"{study.name}.json"
    scenario = json.loads(re.sub(r"^ *//.*", "", path.read_text(), flags=re.MULTILINE))
    settings = list(itertools.product(*scenario["sweep"].values()))
    simulation = tools.run(path)
    ours = [measure_simulated(run, simulation.collections) for run in simulation.runs]
    real = [measure_real(replay(tools, scenario, values)) for values in settings]
    shown = study.shows_effect(*([run[what] for run in real] for what in study.measures))
    print(f"{study.name}: the JVM {'shows' if shown else 'DOES NOT show'} the effect.\n")
    print_table([*scenario["sweep"], *(f"{what}: JVM / gcsim" for what in study.measures)],
                [[*values, *(f"{its[what]:.0f} / {mine[what]:.0f}" for what in study.measures)]
                 for values, its, mine in zip(settings, real, ours)])
    return shown


def run(tools: Tools) -> bool:
    return all([check(tools, study) for study in STUDIES])
