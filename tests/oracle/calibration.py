"""Measures the cost table on this machine, and checks it on workloads that the measurement did not use.

With one worker a pause's length is linear in the costs. So gcsim, run with one cost at a time, counts how often each
is paid, a real JVM gives the lengths, and non-negative least squares gives the costs.
"""

import functools
import json
import statistics
import tempfile
from pathlib import Path

from scipy.optimize import nnls  # type: ignore[import]

from record import record
from tools import Json, Simulation, Tools, print_table

COLLECTORS = {
    "serial": ["-XX:+UseSerialGC"],
    "parallel": ["-XX:+UseParallelGC", "-XX:ParallelGCThreads=1", "-XX:-UseAdaptiveSizePolicy"],
    "cms": ["-XX:+UseConcMarkSweepGC", "-XX:ParallelGCThreads=1", "-XX:+UseCMSInitiatingOccupancyOnly",
            "-XX:CMSInitiatingOccupancyFraction=100"],
}
# A first touch of a page costs what the kernel charges for it, which is no part of a collector.
HEAP = ["-Xms256m", "-Xmx256m", "-Xmn48m", "-XX:SurvivorRatio=2", "-XX:+AlwaysPreTouch"]
TENURE_AT_ONCE = ["-XX:MaxTenuringThreshold=0"]
REAL_RUNS = 3
TOLERANCE = 0.25

# Costs that are fitted together, because no workload tells them apart, with each one's part.
GROUPS: list[dict[str, float]] = [
    {"young_pause": 1}, {"copy_object": 1}, {"copy_byte": 1}, {"promote_object": 1, "promote_object_cms": 1},
    {"promote_byte": 1}, {"scan_byte": 1}, {"clean_card": 1}, {"dirty_card": 1},
    {"discover_reference": 3, "reference_phase": 1}, {"full_pause": 1}, {"compact_byte": 1},
    {"update_object": 1}, {"mark_byte": 1},
    {"mark_object": 2, "compact_object": 3, "mark_object_parallel": 2, "compact_object_parallel": 3},
]

GARBAGE: Json = {"size": "16k"}


def steadily(total: str, *objects: Json) -> Json:
    return {"allocate": total, "objects": [*objects, GARBAGE]}


def trees(share: str, size: object, lifetime: object, count: int = 2000) -> Json:
    return {"share": share, "structure": "tree", "count": count, "size": size, "lifetime": lifetime}


def fulls(phase: Json) -> Json:
    return {"phases": [phase | {"gc": True, "repeat": 5}]}


def cache(capacity: str, size: int, share: str, total: str) -> Json:
    filling = {"name": "cache", "structure": "cache", "capacity": capacity, "size": size}
    return {"phases": [{"allocate": capacity, "objects": filling, "gc": True},
                       steadily(total, {"name": "cache", "share": share})]}


def blocks(share: str, size: str, lifetime: str) -> Json:
    """Objects without slots."""
    return {"share": share, "size": size, "lifetime": lifetime}


Workloads = dict[str, tuple[Json, list[str]]]

FITTED: Workloads = {
    "nothing alive": (steadily("500m"), []),
    "small objects copied": (steadily("200m", trees("8%", 32, "48m")), []),
    "large objects copied": (steadily("300m", blocks("15%", "2k", "48m")), []),
    "large arrays copied": (steadily("300m", trees("15%", "1k", "48m", 100)), []),
    "small objects promoted": (steadily("200m", trees("10%", 32, "24m")), TENURE_AT_ONCE),
    "large objects promoted": (steadily("300m", blocks("25%", "2k", "24m")), TENURE_AT_ONCE),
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

HELD_OUT: Workloads = {
    "lists": (steadily("600m", {"share": "10%", "structure": "list", "count": 500, "size": {"median": 96},
                                "lifetime": {"mean": "40m"}}), []),
    "mixed trees": (steadily("800m", trees("4%", 48, {"mean": "30m"}, 300), trees("10%", 600, {"mean": "300m"}, 50)),
                    ["-Xmn32m", "-XX:SurvivorRatio=6"]),
    "cache": (cache("60m", 400, "6%", "900m"), ["-Xms128m", "-Xmx128m", "-Xmn32m"]),
    "queue": (steadily("700m", {"share": "15%", "structure": "queue", "count": 20_000, "size": 200}),
              ["-Xms96m", "-Xmx96m", "-Xmn24m"]),
    "soft cache and finalizers": (steadily("600m", {"share": "8%", "size": 500, "reference": "soft", "count": 20_000,
                                                    "structure": "cache"},
                                           {"share": "1%", "size": 300, "reference": "final"}), []),
    "phases": ({"phases": [{"repeat": 4, "phases": [steadily("40m", trees("50%", 128, "120m", 5000)),
                                                    steadily("100m") | {"gc": True}]}]}, ["-Xmn20m"]),
}


def real_pauses(tools: Tools, trace: Path, jdk: int, flags: list[str]) -> dict[str, float]:
    """Nanoseconds by kind, each the median of several runs."""
    runs = [record(tools, trace, jdk, flags).pause_seconds for _ in range(REAL_RUNS)]
    return {kind: statistics.median(1e9 * sum(seconds for its, seconds in run if its == kind) for run in runs)
            for kind in ("young", "full")}


def simulated_pauses(simulation: Simulation) -> dict[str, float]:
    return {kind: sum(int(row["pause_ns"]) for row in simulation.collections if row["kind"] == kind)
            for kind in ("young", "full")}


def as_costs(nanoseconds: dict[str, float]) -> Json:
    return {name: f"{value:.3f}ns" for name, value in nanoseconds.items()}


@functools.cache
def calibrate(tools: Tools, collector: str, jdk: int) -> Json:
    nothing = {name: 0.0 for group in GROUPS for name in group}
    equations: list[list[float]] = []
    with tempfile.TemporaryDirectory() as folder:
        for workload, more_flags in FITTED.values():
            trace = tools.generate(workload, Path(folder, "trace.gctrace"))
            flags = COLLECTORS[collector] + HEAP + more_flags
            real = real_pauses(tools, trace, jdk, flags)
            counts = [simulated_pauses(tools.simulate(trace, jdk, flags, costs=as_costs(nothing | group)))
                      for group in GROUPS]
            # Dividing by the real length makes the error a relative one.
            equations += [[count[kind] / length for count in counts] for kind, length in real.items() if length > 0]
    scales = [max(column) for column in zip(*equations)]
    fitted = nnls([[x / (scale or 1) for x, scale in zip(row, scales)] for row in equations], [1] * len(equations))[0]
    # A cost that this collector never pays keeps its default.
    return as_costs({name: part * value / scale for group, value, scale in zip(GROUPS, fitted, scales) if scale > 0
                     for name, part in group.items()})


def write(tools: Tools, collector: str, jdk: int, out: Path) -> bool:
    if out.exists():
        raise FileExistsError(f"{out} exists; name a new file")
    costs = json.dumps(calibrate(tools, collector, jdk), indent=2)
    out.write_text(f"// Measured on JDK {jdk}, under {collector}.\n{costs}\n")
    print(f'Wrote {out}. A scenario uses it with "costs": "{out.name}".')
    return True


def check(tools: Tools) -> bool:
    rows, errors = [], []
    for collector in ("serial", "parallel"):
        costs = calibrate(tools, collector, 8)
        print(f"{collector}: {json.dumps(costs)}", flush=True)
        for name, (workload, more_flags) in HELD_OUT.items():
            with tempfile.TemporaryDirectory() as folder:
                trace = tools.generate(workload, Path(folder, "trace.gctrace"))
                flags = COLLECTORS[collector] + HEAP + more_flags
                real = sum(real_pauses(tools, trace, 8, flags).values())
                ours = sum(simulated_pauses(tools.simulate(trace, 8, flags, costs=costs)).values())
            errors.append(ours / real - 1)
            rows.append([collector, name, f"{real / 1e6:.0f}", f"{ours / 1e6:.0f}", f"{errors[-1]:+.0%}"])
    print_table(["collector", "workload", "JVM, ms", "gcsim, ms", "error"], rows)
    return all(abs(error) <= TOLERANCE for error in errors)
