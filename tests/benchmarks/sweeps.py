"""gcsim beside itself: what workers and sweeps add to one plain run."""

import os

import inputs
from harness import Harness, Json, at_least, at_most


def workers(harness: Harness) -> None:
    """Eight modelled workers, beside Serial on the same trace"""
    harness.heading("8 workers", "Serial")
    for name in ("light", "heavy"):
        churn = inputs.CHURNS[name]
        trace = churn.trace(harness, "gctb")
        serial, *others = harness.in_turns(*(harness.replay(trace, flags + inputs.workers(8) + churn.heap)
                                             for flags in inputs.COLLECTORS.values()))
        for collector, cost in zip(list(inputs.COLLECTORS)[1:], others):
            harness.report_ratio(f"{collector} with 8 workers, {name}", cost, serial, at_most(2))


def sweeps(harness: Harness) -> None:
    """101 weights beside one run, and unlike runs on two processors beside one"""
    size = "10k" if harness.quick else "1k"
    trace = inputs.generated(harness, f"burst-{size}.gctrace", "burst-lock-in", "--set", f"workload.size={size}")
    single: Json = {"workload": {"trace": trace.name}, "flags": inputs.SERIAL + inputs.heap("300m", "100m")}
    weights = dict(single, sweep={"AdaptiveSizePolicyWeight": {"from": 0, "to": 100}})
    harness.heading("sweep", "one run")
    sweep, one = harness.in_turns(harness.run(harness.scenario("weights", weights)),
                                  harness.run(harness.scenario("single", single)))
    harness.report_ratio("101 weights on a text trace", sweep, one, at_most(15))

    if harness.processors < 2:
        print("  The sweep of unlike runs is skipped: it needs two processors.")
        return
    churn = inputs.MIDDLING
    unlike = harness.scenario("unlike", {
        "workload": {"trace": churn.trace(harness, "gctb").name},
        "flags": inputs.SERIAL + churn.heap,
        "sweep": {"SurvivorRatio": [2, 4, 8, 16], "MaxTenuringThreshold": [1, 15]}})
    command = harness.run(unlike, "-j", "2")
    harness.heading("-j 2", "pinned to one")
    free, pinned = harness.in_turns(command, ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command])
    harness.report_ratio("8 unlike runs", free, pinned, at_least(1.8))
