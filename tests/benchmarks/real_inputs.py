"""What users bring: a program to record, a trace to compress, and a long GC log."""

import dataclasses
import gzip
import re
import shutil
import subprocess
from pathlib import Path

import inputs
from harness import RESULTS, Harness, at_least, at_most

MB = 1_000_000


def compress(harness: Harness) -> None:
    """`trace convert` to each compressed format, in MB given to the compressor a second"""
    for ending, objects in (("gctrace", 1_000_000), ("gctb", 5_000_000)):
        churn = dataclasses.replace(inputs.HEAVY, objects=objects)
        for packing in ("gz", "zst", "xz"):
            output = harness.work / f"out.{ending}.{packing}"
            [cost] = harness.in_turns([harness.gcsim, "trace", "convert", churn.trace(harness, "gctb"), output])
            size = len(gzip.decompress(output.with_suffix(".gz").read_bytes()))
            label = f".{ending}.{packing}"
            harness.report(label, [cost], harness.judged(label, size / MB / cost.wall_seconds, " MB/s", at_least(10)),
                           f"{output.stat().st_size / size:.0%} of the size")


def record(harness: Harness) -> None:
    """`record` without --eden, beside the program: real ones, and one whose live objects keep growing"""
    if not harness.gcsim.with_name("libgcsim_agent.so").exists() or not shutil.which("java"):
        print("  Skipped: it needs `java` of JDK 11 or later, and a build with that JDK's headers.")
        return
    subprocess.run([harness.jdks[8] / "bin/javac", "-d", harness.work, inputs.HERE / "Ledger.java"], check=True)
    programs = {f"Ledger {orders}": ["-cp", str(harness.work), "Ledger", str(orders)]
                for orders in (harness.scaled(500_000), harness.scaled(2_000_000))}
    programs |= {name: inputs.real_program(harness, name) for name in ("rhino", "javac", "lucene")}
    harness.heading("recorded, once", "the program")
    for name, arguments in programs.items():
        [plain] = harness.in_turns(["java", *arguments])
        recorded = harness.once([harness.gcsim, "record", "-o", "recorded.gctb", "--", "java", *arguments])
        served = re.findall(r"serves (an eden of \w+)", (harness.work / "output.txt").read_text(errors="replace"))
        ratio = harness.judged(f"record {name}", recorded.wall_seconds / plain.wall_seconds, "x the time", at_most(10))
        harness.report(name, [recorded, plain], ratio, *served)


def long_log(harness: Harness, jdk: int, collector: str, size: int) -> Path:
    """A simulated JVM's log, repeated with later times and numbers."""
    def write(path: Path) -> None:
        workload = {"allocate": "10g", "size": "16k", "objects": {"share": "5%", "lifetime": {"mean": "40m"}}}
        flags = f"-XX:+Use{collector}GC -Xms16m -Xmx16m" + ("" if collector == "G1" else " -Xmn1280k")
        scenario = harness.scenario("logged", {"jdk": jdk, "flags": flags, "workload": workload})
        harness.measure(harness.run(scenario), may_crash=False)
        text = (harness.work / RESULTS / "gc.log").read_text()
        first = text.index("GC(0)" if jdk > 8 else "[GC")
        header, body = text[:text.rfind("\n", 0, first) + 1], text[text.rfind("\n", 0, first) + 1:]
        # Every other piece is a count of seconds or a collection's number.
        pieces = re.split(r"(\b(?<!\.)\d+(?=\.\d{3}(?:: |s\]))|(?<=GC\()\d+)", body)
        numbers = [int(piece) for piece in pieces[1::2]]
        kinds = [before.endswith("GC(") for before in pieces[:-1:2]]
        spans = {kind: 1 + max(n for n, own in zip(numbers, kinds) if own == kind) for kind in set(kinds)}
        with path.open("w") as log:
            log.write(header)
            copy = 0
            while log.tell() < size:
                pieces[1::2] = [str(number + copy * spans[kind]) for number, kind in zip(numbers, kinds)]
                log.write("".join(pieces))
                copy += 1
    return harness.cached(f"{collector}-{jdk}-{size}.log", write)


def logs(harness: Harness) -> None:
    """`log` of 200 MB with the report and 101 weights, and `explain`, once each"""
    harness.heading("log", "explain")
    for jdk, collector in ((8, "Serial"), (8, "ConcMarkSweep"), (17, "Parallel"), (17, "G1")):
        log = long_log(harness, jdk, collector, harness.scaled(200 * MB))
        read = harness.once([harness.gcsim, "log", log, "--weights", "0-100", "-o", RESULTS])
        kept = harness.work / f"{RESULTS}-of-log"
        shutil.rmtree(kept, ignore_errors=True)
        explained = harness.once([harness.gcsim, "explain", (harness.work / RESULTS).rename(kept)])
        label = f"{collector}, JDK {jdk}"
        harness.report(label, [read, explained], harness.judged(f"log, {label}", read.wall_seconds, " s", at_most(10)),
                       harness.judged(f"log, {label}", read.peak_mb, " MB", at_most(500)))
