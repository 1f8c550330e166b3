"""gcsim beside the programs that do the same work."""

from pathlib import Path

from harness import Cost, Failure, Harness, at_least, at_most
from inputs import CHURNS, CMS, PARALLEL, SERIAL, Churn, heap, real_program, workers

LATEST_JDKS = (21, 25)


def beside_jvm(harness: Harness, label: str, trace: Path, churn: Churn, flags: list[str], goal: float) -> list[Cost]:
    """gcsim simulates the first of the JDKs that have the collector, and the peer is the faster of them."""
    jdks = (8,) if flags[0] in CMS else LATEST_JDKS
    ours, *theirs = harness.in_turns(harness.replay(trace, [*flags, "--set", f"jdk={jdks[0]}"]),
                                     *(churn.command(harness, "run", flags, jdk) for jdk in jdks))
    harness.report_ratio(label, ours, min(theirs), at_least(goal))
    return [ours, min(theirs)]


def on_every_churn(harness: Harness, collector: str, flags: list[str]) -> dict[str, list[Cost]]:
    harness.heading("gcsim", "the JVM")
    return {name: beside_jvm(harness, f"{collector}, binary, {name}", churn.trace(harness, "gctb"), churn,
                             flags + churn.heap, 2) for name, churn in CHURNS.items()}


def serial(harness: Harness) -> None:
    """Serial from binary and text traces, beside the faster of JDK 21 and 25 making the same allocations"""
    binary = on_every_churn(harness, "Serial", SERIAL)
    for name in ("light", "heavy"):
        churn = CHURNS[name]
        beside_jvm(harness, f"Serial, text, {name}", churn.trace(harness, "gctrace"), churn, SERIAL + churn.heap, 1)
    ours, theirs = binary["light"]
    label = "peak memory, light"
    verdict = harness.judged(label, ours.peak_mb / theirs.peak_mb, "x the memory", at_most(1))
    harness.report(label, [ours, theirs], verdict)


def parallel(harness: Harness) -> None:
    """Parallel with two workers, beside the faster of JDK 21 and 25"""
    on_every_churn(harness, "Parallel", PARALLEL + workers(2))


def cms(harness: Harness) -> None:
    """CMS with two workers, beside JDK 8"""
    on_every_churn(harness, "CMS", CMS + workers(2))


def g1(harness: Harness) -> None:
    """G1 with two workers, beside the faster of JDK 21 and 25, and then with no -Xmn beside gcsim's own Parallel"""
    on_every_churn(harness, "G1", ["-XX:+UseG1GC", *workers(2)])
    harness.heading("G1", "Parallel")
    for name, churn in CHURNS.items():
        flags = [*(flag for flag in churn.heap if not flag.startswith("-Xmn")), *workers(2), "--set", "jdk=21"]
        trace = churn.trace(harness, "gctb")
        ours, other = harness.in_turns(*(harness.replay(trace, one + flags) for one in (["-XX:+UseG1GC"], PARALLEL)))
        harness.report_ratio(f"G1 beside Parallel, {name}", ours, other, at_most(1.5))


def recordings(harness: Harness) -> None:
    """Recordings of real programs under G1, beside the programs themselves on JDK 21"""
    flags = ["-XX:+UseG1GC", *heap("512m", "128m")]
    harness.heading("gcsim", "the program")
    for name in ("h2", "lucene", "javac", "jython", "jackson"):
        java, arguments = harness.jdks[21] / "bin/java", real_program(harness, name)
        trace = harness.cached(f"{name}.gctb", lambda path: harness.once(
            [harness.gcsim, "record", "-o", path, "--", java, *arguments]))
        theirs, ours = harness.in_turns([java, *flags, *arguments], harness.replay(trace, flags))
        size = trace.stat().st_size / int(harness.latest_runs()[0]["allocated_objects"])
        harness.report(name, [ours, theirs],
                       harness.judged(name, theirs.wall_seconds / ours.wall_seconds, "x as fast", at_least(10)),
                       harness.judged(name, size, " bytes an object", at_most(4)))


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
