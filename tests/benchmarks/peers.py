"""gcsim beside the programs that do the same work."""

from harness import Cost, Failure, Harness, at_least, at_most
from inputs import CHURNS, CMS, G1, PARALLEL, SERIAL, Churn, heap, workers


def beside_jvm(harness: Harness, label: str, churn: Churn, ending: str, flags: list[str], goal: float) -> list[Cost]:
    flags = flags + churn.heap
    costs = harness.in_turns(harness.replay(churn.trace(harness, ending), flags), churn.command(harness, "run", flags))
    harness.report_ratio(label, costs[0], costs[1], at_least(goal))
    return costs


def serial(harness: Harness) -> None:
    """Serial from binary and text traces, beside JDK 8 making the same allocations"""
    harness.heading("gcsim", "JDK 8")
    binary = {name: beside_jvm(harness, f"Serial, binary, {name}", churn, "gctb", SERIAL, 2)
              for name, churn in CHURNS.items()}
    for name in ("light", "heavy"):
        beside_jvm(harness, f"Serial, text, {name}", CHURNS[name], "gctrace", SERIAL, 1)
    ours, theirs = binary["light"]
    label = "peak memory, light"
    verdict = harness.judged(label, ours.peak_mb / theirs.peak_mb, "x the memory", at_most(1))
    harness.report(label, [ours, theirs], verdict)


def with_two_workers(harness: Harness, collector: str, flags: list[str]) -> None:
    harness.heading("gcsim", "JDK 8")
    for name, churn in CHURNS.items():
        beside_jvm(harness, f"{collector}, binary, {name}", churn, "gctb", flags + workers(2), 1.5)


def parallel(harness: Harness) -> None:
    """Parallel with two workers, beside JDK 8"""
    with_two_workers(harness, "Parallel", PARALLEL)


def cms(harness: Harness) -> None:
    """CMS with two workers, beside JDK 8"""
    with_two_workers(harness, "CMS", CMS)


def g1(harness: Harness) -> None:
    """G1 beside gcsim's own Parallel, each with two workers and the young generation that it chooses"""
    harness.heading("G1", "Parallel")
    for name, churn in CHURNS.items():
        flags = [*(flag for flag in churn.heap if not flag.startswith("-Xmn")), *workers(2), "--set", "jdk=21"]
        trace = churn.trace(harness, "gctb")
        ours, other = harness.in_turns(harness.replay(trace, G1 + flags), harness.replay(trace, PARALLEL + flags))
        label = f"G1, binary, {name}"
        harness.report(label, [ours, other],
                       harness.judged(label, ours.wall_seconds / other.wall_seconds, "x the time", at_most(1.5)))


def trace_file_sim(harness: Harness) -> None:
    """Serial beside TraceFileSim, on one GarCoSim trace"""
    if harness.trace_file_sim is None:
        print("  Skipped. Build github.com/GarCoSim/TraceFileSim, and name the program with --tracefilesim.")
        return
    program = harness.trace_file_sim
    churn = Churn(1_500_000, 256, 10, 1, heap("16m", "4m"))
    trace = churn.trace(harness, "garcosim")
    log = harness.work / "tracefilesim.log"

    # It crashes as it exits from a good run, so only its log tells.
    def theirs() -> Cost:
        log.unlink(missing_ok=True)
        cost = harness.once([program, trace, "-h", "16M", "-c", "markSweep", "-a", "nextFit", "-fGC", "enabled",
                             "-l", log.name], may_crash=True)
        if not log.exists() or "finished successfully" not in log.read_text():
            raise Failure(f"{program} did not finish; see {log}")
        return cost

    harness.heading("gcsim", "TraceFileSim")
    ours, other = harness.in_turns(harness.replay(trace, SERIAL + churn.heap), theirs)
    harness.report_ratio("GarCoSim trace", ours, other, at_least(100))
