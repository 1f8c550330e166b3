"""Every reader and every command, on a small input and on ten times that."""

import dataclasses
import functools
import shutil
from collections.abc import Callable
from pathlib import Path

import inputs
from harness import RESULTS, Command, Failure, Harness, at_most

SIZES = (1, 10)


def at_both_sizes(harness: Harness, label: str, command_of: Callable[[int], Command]) -> None:
    try:
        small, large = harness.in_turns(*map(command_of, SIZES))
        harness.report(label, [small, large], f"{large.wall_seconds / small.wall_seconds:.1f}x the time")
    except Failure as failure:
        harness.report_failure(label, failure)


def churn_of(size: int) -> inputs.Churn:
    return dataclasses.replace(inputs.LIGHT, objects=size * 150_000)


def readers(harness: Harness) -> None:
    """`trace stats` on 150,000 and 1.5 million objects, in each format"""
    def churn(ending: str) -> Callable[[int], Path]:
        return lambda size: churn_of(size).trace(harness, ending)

    def elephant(version: int) -> Callable[[int], Path]:
        return lambda size: inputs.elephant_tracks(harness, harness.scaled(size * 150_000), version)

    def scattered(size: int) -> Path:
        return inputs.scattered_ids(harness, harness.scaled(size * 150_000))

    traces = {"binary": churn("gctb"), "text": churn("gctrace"), "text in zstd": churn("gctrace.zst"),
              "text in gzip": churn("gctrace.gz"), "GarCoSim": churn("garcosim"),
              "text with scattered ids": scattered,
              **{f"Elephant Tracks {version}": elephant(version) for version in (1, 2, 3)}}
    harness.heading("small", "ten times that")
    for name, trace_of in traces.items():
        at_both_sizes(harness, name, lambda size: [harness.gcsim, "trace", "stats", trace_of(size)])


def commands(harness: Harness) -> None:
    """Each command at a usual size and at ten times that"""
    gcsim = harness.gcsim
    flags = inputs.SERIAL + inputs.heap("64m", "16m")

    def scenario(size: int, **more: object) -> Path:
        workload = {"allocate": harness.scaled(size << 28), "size": {"median": 120},
                    "objects": {"share": "10%", "lifetime": {"mean": "100m"}}}
        return harness.scenario(f"usual-{size}{'-'.join(more)}", {"workload": workload, "flags": flags, **more})

    def sweep(size: int) -> Path:
        return scenario(size, sweep={"SurvivorRatio": [2, 8], "AdaptiveSizePolicyWeight": [10, 90]}, replications=2)

    @functools.cache
    def results_of(kind: Callable[[int], Path], size: int) -> Path:
        harness.once(harness.run(kind(size)))
        kept = harness.work / f"{RESULTS}-{kind.__name__}-{size}"
        shutil.rmtree(kept, ignore_errors=True)
        return (harness.work / RESULTS).rename(kept)

    def long_list(size: int) -> Path:
        nodes = harness.scaled(size * 1_000_000)
        described = harness.scenario("list", {"workload": inputs.linked_list(nodes)})
        return inputs.generated(harness, f"list-{nodes}.gctb", described)

    def churn(size: int, ending: str) -> Path:
        return churn_of(size).trace(harness, ending)

    timed: dict[str, Callable[[int], Command]] = {
        "run, generated": lambda size: harness.run(scenario(size)),
        "run, a sweep of 8": lambda size: harness.run(sweep(size)),
        "compare, with its report": lambda size: [gcsim, "compare", scenario(size), "-o", RESULTS],
        "report, of the sweep": lambda size: [gcsim, "report", results_of(sweep, size)],
        "explain": lambda size: [gcsim, "explain", results_of(scenario, size), "--gc", "1"],
        "tune, in 40 runs": lambda size: [gcsim, "tune", scenario(size), "--budget", "40", "-o", RESULTS],
        "minheap": lambda size: [gcsim, "minheap", scenario(size)],
        "log": lambda size: [gcsim, "log", results_of(scenario, size) / "gc.log", "--no-report", "-o", RESULTS],
        "fit": lambda size: [gcsim, "fit", results_of(scenario, size) / "gc.log", "-o", "fitted.json", "--overwrite"],
        "trace generate": lambda size: [gcsim, "trace", "generate", scenario(size), "out.gctb"],
        "trace convert, to binary": lambda size: [gcsim, "trace", "convert", churn(size, "gctrace"), "out.gctb"],
        "trace convert, to text": lambda size: [gcsim, "trace", "convert", churn(size, "gctb"), "out.gctrace"],
        "trace stats, with figures": lambda size: [gcsim, "trace", "stats", churn(size, "gctb"), "-o", RESULTS],
        "trace graph, of tables": lambda size: [gcsim, "trace", "graph", churn(size, "gctb"), "--dot", "out.dot"],
        "trace graph, a list of 1 and 10 million": lambda size: [gcsim, "trace", "graph", long_list(size)],
    }
    harness.heading("usual", "ten times that")
    for label, command_of in timed.items():
        at_both_sizes(harness, label, command_of)
    for label in ("flags", "schema", "examples"):
        harness.report(label, harness.in_turns([gcsim, label]))
    [cost] = harness.in_turns([gcsim, "compare", "burst-lock-in", "-o", RESULTS])
    label = "compare burst-lock-in"
    harness.report(label, [cost], harness.judged(label, cost.wall_seconds, " s", at_most(20)))
