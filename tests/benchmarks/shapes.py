"""Programs that are unlike Churn, and how the cost grows with their size."""

import dataclasses
from collections.abc import Callable

import inputs
from harness import Command, Cost, Failure, Harness, Json, at_least, at_most
from inputs import COLLECTORS, SERIAL, heap

MB = 1 << 20


def growth(harness: Harness) -> None:
    """Ten times the trace on a heap that both fill, and a tiny scenario"""
    flags = SERIAL + heap("20m", "8m")
    short = dataclasses.replace(inputs.LIGHT, objects=inputs.LIGHT.objects // 10)
    harness.heading("ten times", "once")
    for name, ending in (("binary", "gctb"), ("text", "gctrace")):
        traces = [churn.trace(harness, ending) for churn in (inputs.LIGHT, short)]
        long, one = harness.in_turns(*(harness.replay(trace, flags) for trace in traces))
        if not harness.quick and harness.latest_runs()[0]["full_collections"] == "0":
            raise Failure("the shorter trace did not fill the heap")
        label = f"ten times the trace, {name}"
        harness.report(label, [long, one],
                       harness.judged(label, long.wall_seconds / one.wall_seconds, "x the time", at_most(12)),
                       harness.judged(label, long.peak_mb / one.peak_mb, "x the memory", at_most(1.2)))

    tiny = harness.scenario("tiny", {"workload": {"allocate": "4m", "size": 512}, "flags": SERIAL + heap("8m", "2m")})
    [cost] = harness.in_turns(harness.run(tiny))
    label = "a tiny scenario"
    harness.report(label, [cost], harness.judged(label, cost.wall_seconds * 1000, " ms", at_most(20)))


def service(harness: Harness) -> None:
    """Ten minutes of a described service with 200 threads and a heap of 8 GB, once"""
    seconds = harness.scaled(600)
    objects = [{"share": "5%", "lifetime": {"mean": "200ms"}},
               {"share": "1%", "structure": "cache", "capacity": "1g", "size": 256}]
    workload = {"duration": f"{seconds}s", "rate": "500m/s", "threads": 200, "objects": objects}
    scenario = harness.scenario("service", {"machine": {}, "flags": "-Xms8g -Xmx8g", "workload": workload})
    cost = harness.once(harness.run(scenario))
    harness.report("a service", [cost],
                   harness.judged("a service", seconds / cost.wall_seconds, "x real time", at_least(30)),
                   harness.judged("a service", cost.peak_mb, " MB", at_most(1500)))


def big_heap(gigabytes: float) -> Json:
    megabytes = int(gigabytes * 1024)
    return {"machine": {"memory": "64g"}, "flags": heap(f"{megabytes}m", f"{megabytes // 4}m"),
            "workload": {"allocate": 4 * megabytes * MB, "size": "8k",
                         "objects": {"share": "30%", "lifetime": f"{megabytes}m"}}}


def many_threads(count: int) -> Json:
    return {"flags": heap("1g", "512m"), "workload": {"allocate": count * 200_000, "size": 200, "threads": count}}


def weak_references(count: int) -> Json:
    return {"flags": heap("2g", "256m"),
            "workload": {"allocate": count * 56, "size": 24, "gc": True,
                         "objects": {"reference": "weak", "lifetime": "forever"}}}


def long_list(nodes: int) -> Json:
    return {"flags": heap("1g", "64m"), "workload": dict(inputs.linked_list(nodes), gc=True)}


def many_collections(count: int) -> Json:
    return {"flags": [*heap("16m", "1m"), "-XX:SurvivorRatio=6", "-XX:-UseAdaptiveSizePolicy"],
            "workload": {"allocate": count * 800 * 1024, "size": "8k", "objects": {"share": "2%", "lifetime": "1m"}}}


SCALES: dict[str, Callable[[float], Json]] = {
    "a 31 GB heap": lambda share: big_heap(31 * share),
    "10,000 threads": lambda share: many_threads(int(10_000 * share)),
    "10 million weak references": lambda share: weak_references(int(10_000_000 * share)),
    "a list of 10 million nodes": lambda share: long_list(int(10_000_000 * share)),
    "100,000 collections": lambda share: many_collections(int(100_000 * share)),
}


def scale(harness: Harness) -> None:
    """The largest cases, beside a tenth of each; in proportion, they take ten times as much"""
    share = 0.1 if harness.quick else 1
    harness.heading("a tenth", "whole" + (" (a tenth of what is named)" if harness.quick else ""))
    for name, describe in SCALES.items():
        scenarios = [harness.scenario(f"{name}, a tenth", describe(share / 10)),
                     harness.scenario(f"{name}, whole", describe(share))]
        for collector, flags in COLLECTORS.items():
            label = f"{name}, {collector}"
            try:
                tenth, whole = harness.in_turns(*(harness.run(scenario, *flags) for scenario in scenarios))
                harness.report(label, [tenth, whole], f"{whole.wall_seconds / tenth.wall_seconds:.1f}x the time, "
                               f"{whole.peak_mb / tenth.peak_mb:.1f}x the memory", per_object(harness, whole))
            except Failure as failure:
                harness.report_failure(label, failure)


def per_object(harness: Harness, cost: Cost) -> str:
    run = harness.latest_runs()[0]
    collections = int(run["young_collections"]) + int(run["full_collections"])
    return f"{cost.wall_seconds * 1e9 / int(run['allocated_objects']):.0f} ns an object, {collections} collections"


SHAPES: dict[str, Json] = {
    "many threads": {"threads": 500, "objects": {"share": "5%", "lifetime": {"mean": "40m"}}},
    "deep graphs": {"objects": {"share": "30%", "structure": "list", "count": 200_000, "lifetime": "60m"}},
    "wide trees": {"objects": {"share": "30%", "structure": "tree", "fanout": 8, "count": 50_000, "lifetime": "60m"}},
    "many references": {"objects": [{"share": "10%", "reference": kind, "lifetime": "40m", "referent_lifetime": "20m"}
                                    for kind in ("soft", "weak", "phantom")]},
    "large arrays": {"objects": [{"share": "20%", "structure": "cache", "count": 1_000_000},
                                 {"share": "20%", "size": "4m", "lifetime": "40m"}]},
}


def shapes(harness: Harness) -> None:
    """Other programs under each collector, from binary traces"""
    flags = heap("512m", "64m") + inputs.workers(2)
    allocate = harness.scaled(400 * MB)
    replays: dict[str, Command] = {}
    for name, shape in SHAPES.items():
        scenario = harness.scenario("shape", {"workload": dict(shape, allocate=allocate)})
        trace = inputs.generated(harness, f"{name.replace(' ', '-')}-{allocate}.gctb", scenario)
        replays[name] = harness.replay(trace, flags)
    text = inputs.scattered_ids(harness, harness.scaled(2_000_000))
    binary = harness.cached(f"{text.stem}.gctb",
                            lambda path: harness.once([harness.gcsim, "trace", "convert", text, path]))
    replays["scattered ids"] = harness.replay(binary, heap("64m", "16m") + inputs.workers(2))

    for name, replay in replays.items():
        for collector, choice in COLLECTORS.items():
            [cost] = harness.in_turns([*replay, *choice])
            harness.report(f"{name}, {collector}", [cost], per_object(harness, cost))
