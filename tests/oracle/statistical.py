"""Where races or a real clock decide, compares gcsim with the spread of repeated real runs."""

import collections
import json
import statistics
import tempfile
from pathlib import Path

from record import record
from tools import Json, Row, Tools, print_table
from workloads import random_workloads

REAL_RUNS = 5
TOLERANCE = 0.1
SHARE_THAT_MUST_AGREE = 0.9
# Slow enough that the replayer keeps up with the trace's clock.
RATE = "300m/s"

FIXED = "-Xms80m -Xmx80m -Xmn16m "
SETTINGS = {
    "Parallel, 2 workers": ("parallel", 8, FIXED + "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"),
    "Parallel, adaptive": ("parallel", 8, "-Xms48m -Xmx128m -XX:+UseParallelGC"),
    "Parallel, adaptive, JDK 7": ("parallel", 7, "-Xms96m -Xmx96m -XX:+UseParallelGC"),
    "Parallel, adaptive, weight 50": ("parallel", 8, "-Xms96m -Xmx96m -XX:+UseParallelGC "
                                      "-XX:AdaptiveSizePolicyWeight=50"),
    "CMS": ("cms", 8, FIXED + "-XX:+UseConcMarkSweepGC"),
    "CMS, JDK 7, factor 20": ("cms", 7, "-Xms128m -Xmx128m -Xmn24m -XX:+UseConcMarkSweepGC -XX:CMSExpAvgFactor=20"),
    "CMS, growing": ("cms", 8, "-Xms48m -Xmx160m -Xmn16m -XX:+UseConcMarkSweepGC"),
    "CMS at 70%": ("cms", 8, FIXED + "-XX:+UseConcMarkSweepGC -XX:+UseCMSInitiatingOccupancyOnly "
                   "-XX:CMSInitiatingOccupancyFraction=70"),
    **{f"Parallel, {name}, JDK {jdk}": ("parallel", jdk, f"{options} -XX:+UseParallelGC") for jdk in (21, 25)
       for name, options in {"2 workers": FIXED + "-XX:-UseAdaptiveSizePolicy", "adaptive": "-Xms48m -Xmx128m",
                             "adaptive, weight 50": "-Xms96m -Xmx96m -XX:AdaptiveSizePolicyWeight=50"}.items()},
}
# Each workload's costs come from one more real run, under these.
CALIBRATING = {"parallel": FIXED + "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy",
               "cms": FIXED + "-XX:+UseConcMarkSweepGC"}
EVERY_SETTING = ["-XX:ParallelGCThreads=2", "-XX:+AlwaysPreTouch"]


def measure(rows: list[Row], cycle_starts: list[int], setting: str) -> dict[str, float]:
    rows = rows[[row["kind"] for row in rows].index("full") + 1:]
    young = [row for row in rows if row["kind"] == "young" and row["promotion_failed"] == "0"]
    measures: dict[str, float] = {
        "young collections": len(young),
        "full collections": sum(row["kind"] == "full" for row in rows),
        "promoted MB": sum(int(row["promoted_bytes"]) for row in young) / 2 ** 20,
    }
    if "CMS" in setting:
        measures["cycles"] = len(cycle_starts)
        measures["old MB at a cycle's start"] = statistics.mean(cycle_starts or [0]) / 2 ** 20
    if "adaptive" in setting:
        for space in ("eden", "old"):
            settled = [int(row[f"{space}_capacity_bytes"]) for row in rows[len(rows) // 2:]]
            measures[f"settled {space} MB"] = statistics.mean(settled) / 2 ** 20
    return measures


def agrees(ours: float, real: list[float]) -> bool:
    median = statistics.median(real)
    return abs(ours - median) <= TOLERANCE * median or min(real) <= ours <= max(real)


def calibrate(tools: Tools, trace: Path, collector: str, jdk: int) -> Json:
    flags = CALIBRATING[collector].split() + EVERY_SETTING
    log, costs = trace.with_suffix(".log"), trace.with_suffix(".costs")
    log.write_text(record(tools, trace, jdk, flags, paced=True).log)
    tools.call("calibrate", trace, "--log", log, "-o", costs, "--overwrite", *flags)
    # The replayer fits its own allocating into the trace's `work`, so that is all the time that the program takes.
    return {**json.loads(costs.read_text()), "allocate_byte": "0ns"}


def run(tools: Tools, seed: str, jdks: list[int]) -> bool:
    settings = {name: setting for name, setting in SETTINGS.items() if setting[1] in jdks}
    verdicts: dict[str, list[bool]] = collections.defaultdict(list)
    misses = []
    with tempfile.TemporaryDirectory() as folder:
        for name, workload in random_workloads(seed).items():
            trace = tools.generate({**workload, "rate": RATE}, Path(folder, "trace.gctrace"))
            costs = {jvm: calibrate(tools, trace, *jvm) for jvm in sorted({each[:2] for each in settings.values()})}
            for setting, (collector, jdk, options) in settings.items():
                flags = options.split() + EVERY_SETTING
                recordings = [record(tools, trace, jdk, flags, run, paced=True) for run in range(REAL_RUNS)]
                real = [measure(it.rows, [cycle.old_used_bytes for cycle in it.cycles], setting) for it in recordings]
                ours = tools.simulate(trace, jdk, flags, costs=costs[collector, jdk])
                starts = [int(cycle["old_before_bytes"]) for cycle in ours.cycles]
                for what, value in measure(ours.collections, starts, setting).items():
                    values = sorted(run[what] for run in real)
                    verdicts[what].append(agrees(value, values))
                    if not verdicts[what][-1]:
                        misses.append([setting, name, what, f"{statistics.median(values):.4g}",
                                       f"{values[0]:.4g} to {values[-1]:.4g}", f"{value:.4g}"])
    print_table(["measure", "cases", "that agree"], [[what, len(each), sum(each)] for what, each in verdicts.items()])
    print_table(["setting", "workload", "missed on", "JVM's median", "JVM's range", "gcsim"], misses)
    return all(sum(each) >= SHARE_THAT_MUST_AGREE * len(each) for each in verdicts.values())
