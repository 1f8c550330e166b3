"""Commands that simulate one program many times, beside one run of it."""

from pathlib import Path

import inputs
from harness import RESULTS, Harness, Json, at_most

G1_LOG = Path(__file__).resolve().parents[1] / "sim/logs/g1/steady21.log.zst"


def minheap(harness: Harness) -> None:
    """`minheap` of a cache, and of ten times the program with ten times the cache, beside a run in twice the heap"""
    harness.heading("minheap", "one run")
    for collector, flags in inputs.COLLECTORS.items():
        for size in (1, 10):
            megabytes = harness.scaled(10 * size)
            scenario = harness.scenario(f"cache-{size}", {"workload": {
                "allocate": f"{10 * megabytes}m",
                "objects": {"share": "20%", "structure": "cache", "capacity": f"{megabytes * 256}k"}}})
            heap = f"{megabytes // 2 + 6}m"
            search, one = harness.in_turns([harness.gcsim, "minheap", scenario, *flags],
                                           harness.run(scenario, *flags, f"-Xms{heap}", f"-Xmx{heap}"))
            harness.report_ratio(f"{collector}, {10 * megabytes} MB", search, one, at_most(15))


def weights(harness: Harness) -> None:
    """101 weights under CMS and under Parallel's adaptive policy, beside one run"""
    single: Json = {"workload": {"size": 256, "rate": "200m/s", "allocate": harness.scaled(1500 << 20),
                                 "objects": {"share": "10%", "lifetime": {"mean": "100m"}}}}
    harness.heading("sweep", "one run")
    for label, flags, weight in (("CMS", inputs.CMS, "CMSExpAvgFactor"),
                                 ("adaptive Parallel", inputs.PARALLEL, "AdaptiveSizePolicyWeight")):
        one_weight = dict(single, flags=[*flags, "-Xms64m", "-Xmx64m"])
        all_weights = dict(one_weight, sweep={weight: {"from": 0, "to": 100}})
        sweep, one = harness.in_turns(harness.run(harness.scenario("all-weights", all_weights)),
                                      harness.run(harness.scenario("one-weight", one_weight)))
        harness.report_ratio(f"101 weights, {label}", sweep, one, at_most(30))


def fit(harness: Harness) -> None:
    """`fit` of logs of about 3,000 collections in a heap of 4 GB, and of a real log of G1"""
    workload = {"size": "256k", "rate": "200m/s", "repeat": harness.scaled(30), "phases": [
        {"allocate": "90g", "objects": {"share": "3%", "lifetime": {"mean": "20g"}}},
        {"allocate": "10g", "objects": {"share": "25%", "lifetime": "3g"}}]}

    def log_of(collector: str) -> Path:
        def write(path: Path) -> None:
            flags = [*inputs.COLLECTORS[collector], "-Xms4g", "-Xmx4g"]
            harness.once(harness.run(harness.scenario("service", {"workload": workload}), *flags))
            (harness.work / RESULTS / "gc.log").rename(path)
        return harness.cached(f"service-{collector}-{workload['repeat']}.log", write)

    for collector, log in (("Parallel", log_of("Parallel")), ("CMS", log_of("CMS")), ("G1", G1_LOG)):
        cost = harness.once([harness.gcsim, "fit", log, "-o", "fitted.json", "--overwrite"])
        label = f"fit, {collector}"
        harness.report(label, [cost], harness.judged(label, cost.wall_seconds, " s", at_most(20)))
