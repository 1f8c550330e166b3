"""Measures the cost table on this machine, and checks it on workloads that the measurement did not use.

With one worker a pause's length is linear in the costs. So gcsim, run with one cost at a time, counts how often each
is paid, a real JVM gives the lengths, and non-negative least squares gives the costs.
"""

import json
import re
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

from scipy.optimize import nnls  # type: ignore[import]

from record import Recording, record
from tools import Json, Simulation, Tools, print_table
from workloads import blocks, cache, fulls, lists, queue, random_workloads, steadily, trees

COLLECTORS = {
    "serial": ["-XX:+UseSerialGC"],
    "parallel": ["-XX:+UseParallelGC", "-XX:ParallelGCThreads=1", "-XX:-UseAdaptiveSizePolicy"],
    "cms": ["-XX:+UseConcMarkSweepGC", "-XX:ParallelGCThreads=1", "-XX:+UseCMSInitiatingOccupancyOnly",
            "-XX:CMSInitiatingOccupancyFraction=100"],
}
# A first touch of a page costs what the kernel charges for it, which is no part of a collector.
HEAP = ["-Xms256m", "-Xmx256m", "-Xmn48m", "-XX:SurvivorRatio=2", "-XX:+AlwaysPreTouch"]
TENURE_AT_ONCE = ["-XX:MaxTenuringThreshold=0"]
REAL_RUNS = 5
TOLERANCE = 0.25

# Costs that are fitted together, because no workload tells them apart, with each one's part.
Group = dict[str, float]
EVERY_COLLECTORS_GROUPS: list[Group] = [
    {"young_pause": 1}, {"copy_object": 1, "promote_object": 1}, {"copy_byte": 1}, {"promote_byte": 1},
    {"scan_byte": 1}, {"copy_distant": 1}, {"clean_card": 1}, {"dirty_card": 1},
    {"discover_reference": 3, "reference_phase": 1}, {"full_pause": 1}, {"compact_byte": 1}, {"mark_byte": 1},
]
OWN_GROUPS: dict[str, list[Group]] = {
    "serial": [{"mark_object": 2, "compact_object": 3}],
    "parallel": [{"mark_object_parallel": 3, "compact_object_parallel": 4, "update_object": 1},
                 {"array_chunk": 1}],
    "cms": [{name: 1} for name in ("promote_object_cms", "mark_object", "compact_object", "mark_byte_cms",
                                   "sweep_block", "cms_pause", "scan_young_object", "array_chunk")],
}

Workloads = dict[str, tuple[Json, list[str]]]

FITTED: Workloads = {
    "nothing alive": (steadily("500m"), []),
    "small objects copied": (steadily("200m", trees("8%", 32, "48m")), []),
    "medium objects copied": (steadily("300m", trees("15%", 250, "48m", 500)), []),
    "large objects copied": (steadily("300m", blocks("15%", "2k", "48m")), []),
    "large arrays copied": (steadily("300m", trees("15%", "1k", "48m", 100)), []),
    "small objects promoted": (steadily("200m", trees("10%", 32, "24m")), TENURE_AT_ONCE),
    "large objects promoted": (steadily("300m", blocks("25%", "2k", "24m")), TENURE_AT_ONCE),
    "chains copied": (steadily("200m", lists("8%", 48, "48m", 1000)), []),
    "chains promoted": (steadily("300m", lists("15%", 256, "24m", 200)), TENURE_AT_ONCE),
    "a queue copied": (steadily("300m", queue("10%", 320, 10_000)), []),
    "scattered objects": (steadily("300m", {"share": "10%", "structure": "cache", "count": 30_000, "size": 128}), []),
    "clean cards": ({"phases": [steadily("160m", blocks("99%", "64k", "forever")) | {"gc": True},
                                steadily("2g")]}, []),
    "dirty cards": (cache("16m", 32, "1%", "500m"), TENURE_AT_ONCE),
    "a few dirty cards": (cache("32m", 128, "1%", "900m"), []),
    "references": (steadily("200m", {"share": "3%", "size": 16, "reference": "weak", "structure": "cache",
                                     "count": 10_000}), []),
    "full, nothing alive": (fulls(steadily("1m")), []),
    "full, small objects": (fulls(steadily("8m", trees("80%", 32, "16m"))), []),
    "full, large objects": (fulls(steadily("20m", blocks("80%", "2k", "40m"))), []),
    "full, large arrays": (fulls(steadily("20m", trees("80%", "1k", "40m", 100))), []),
}

# The log gives a concurrent phase in whole milliseconds, so these keep much alive.
CONCURRENTLY = ["-XX:+ExplicitGCInvokesConcurrent", "-XX:-CMSPrecleaningEnabled"]
FITTED_CYCLES: Workloads = {
    "cycles, small objects": (fulls(steadily("12m", trees("90%", 32, "24m"))), CONCURRENTLY + TENURE_AT_ONCE),
    "cycles, medium objects": (fulls(steadily("40m", trees("90%", 300, "80m", 100))), CONCURRENTLY + TENURE_AT_ONCE),
    "cycles, large arrays": (fulls(steadily("40m", trees("90%", "1k", "80m", 100))), CONCURRENTLY + TENURE_AT_ONCE),
}

HELD_OUT: Workloads = {
    "lists": (steadily("600m", lists("10%", {"median": 96}, {"mean": "40m"}, 500)), []),
    "mixed trees": (steadily("800m", trees("4%", 48, {"mean": "30m"}, 300), trees("10%", 600, {"mean": "300m"}, 50)),
                    ["-Xmn32m", "-XX:SurvivorRatio=6"]),
    "cache": (cache("60m", 400, "6%", "900m"), ["-Xms128m", "-Xmx128m", "-Xmn32m"]),
    "queue": (steadily("700m", queue("15%", 200, 20_000)), ["-Xms96m", "-Xmx96m", "-Xmn24m"]),
    "soft cache and finalizers": (steadily("600m", {"share": "8%", "size": 500, "reference": "soft", "count": 20_000,
                                                    "structure": "cache"},
                                           {"share": "1%", "size": 300, "reference": "final"}), []),
    "phases": ({"phases": [{"repeat": 4, "phases": [steadily("40m", trees("50%", 128, "120m", 5000)),
                                                    steadily("100m") | {"gc": True}]}]}, ["-Xmn20m"]),
}


Times = dict[str, float]  # Nanoseconds, by the kind of work.

IN_THE_LOG = {
    "mark": re.compile(r"CMS-concurrent-mark: [\d.]+/([\d.]+) secs"),
    "sweep": re.compile(r"CMS-concurrent-sweep: [\d.]+/([\d.]+) secs"),
    "initial_mark": re.compile(r"CMS-initial-mark: .*?, ([\d.]+) secs"),
}
PAUSES = ("young", "full")


def recorded_times(recording: Recording) -> Times:
    pauses = {kind: sum(seconds for its, seconds in recording.pause_seconds if its == kind) for kind in PAUSES}
    phases = {phase: sum(map(float, pattern.findall(recording.log))) for phase, pattern in IN_THE_LOG.items()}
    return {kind: 1e9 * seconds for kind, seconds in (pauses | phases).items()}


def simulated_times(simulation: Simulation) -> Times:
    pauses: Times = {kind: sum(int(row["pause_ns"]) for row in simulation.collections if row["kind"] == kind)
                     for kind in PAUSES}
    return pauses | {phase: sum(int(cycle[f"{phase}_ns"]) for cycle in simulation.cycles) for phase in IN_THE_LOG}


@dataclass
class Timed:
    """A workload, and how long a real JVM took over it."""
    trace: Path
    jdk: int
    flags: list[str]
    real: Times

    def simulated(self, tools: Tools, costs: Json) -> Times:
        return simulated_times(tools.simulate(self.trace, self.jdk, self.flags, costs=costs))


def time_workloads(tools: Tools, collector: str, jdk: int, workloads: Workloads, folder: Path) -> dict[str, Timed]:
    """They take turns, so that a slow minute of the machine costs each of them one run and none of them all."""
    cases = {name: (tools.generate(workload, folder / f"{index}.gctrace"), COLLECTORS[collector] + HEAP + more_flags)
             for index, (name, (workload, more_flags)) in enumerate(workloads.items())}
    rounds = [{name: recorded_times(record(tools, trace, jdk, flags, run)) for name, (trace, flags) in cases.items()}
              for run in range(REAL_RUNS)]
    return {name: Timed(tools.convert(trace), jdk, flags,
                        {kind: statistics.median(each[name][kind] for each in rounds) for kind in rounds[0][name]})
            for name, (trace, flags) in cases.items()}


def as_costs(nanoseconds: dict[str, float]) -> Json:
    return {name: f"{value:.3f}ns" for name, value in nanoseconds.items()}


def fit_costs(tools: Tools, collector: str, workloads: Iterable[Timed]) -> Json:
    groups = EVERY_COLLECTORS_GROUPS + OWN_GROUPS[collector]
    nothing = {name: 0.0 for group in groups for name in group}
    equations: list[list[float]] = []
    for timed in workloads:
        counts = [timed.simulated(tools, as_costs(nothing | group)) for group in groups]
        # Dividing by the real length makes the error a relative one.
        equations += [[count[kind] / length for count in counts] for kind, length in timed.real.items() if length > 0]
    scales = [max(column) for column in zip(*equations)]
    fitted = nnls([[x / scale for x, scale in zip(row, scales)] for row in equations], [1] * len(equations))[0]
    return as_costs({name: part * value / scale for group, value, scale in zip(groups, fitted, scales)
                     for name, part in group.items()})


def calibrate(tools: Tools, collector: str, jdk: int) -> Json:
    workloads = FITTED | FITTED_CYCLES if collector == "cms" else FITTED
    with tempfile.TemporaryDirectory() as folder:
        return fit_costs(tools, collector, time_workloads(tools, collector, jdk, workloads, Path(folder)).values())


def write(tools: Tools, collector: str, jdk: int, out: Path) -> bool:
    if out.exists():
        raise FileExistsError(f"{out} exists; name a new file")
    costs = json.dumps(calibrate(tools, collector, jdk), indent=2)
    out.write_text(f"// Measured on JDK {jdk}, under {collector}.\n{costs}\n")
    print(f'Wrote {out}. A scenario uses it with "costs": "{out.name}".')
    return True


def check(tools: Tools, seed: str) -> bool:
    drawn: Workloads = {f"random {name}": (workload, []) for name, workload in random_workloads(seed).items()}
    held_out = HELD_OUT | drawn
    rows, errors = [], []
    for collector in ("serial", "parallel"):
        with tempfile.TemporaryDirectory() as folder:
            timed = time_workloads(tools, collector, 8, FITTED | held_out, Path(folder))
            costs = fit_costs(tools, collector, (timed[name] for name in FITTED))
            print(f"{collector}: {json.dumps(costs)}", flush=True)
            for name in held_out:
                real, ours = sum(timed[name].real.values()), sum(timed[name].simulated(tools, costs).values())
                errors.append(ours / real - 1)
                rows.append([collector, name, f"{real / 1e6:.0f}", f"{ours / 1e6:.0f}", f"{errors[-1]:+.0%}"])
    print_table(["collector", "workload", "JVM, ms", "gcsim, ms", "error"], rows)
    return all(abs(error) <= TOLERANCE for error in errors)
