#!/usr/bin/env python3
"""Gives random option lines to a real JVM and to `gcsim flags`, and reports where the two disagree.

They must agree on whether the JVM starts, on the collector, on the size of every space, on the layout of objects, on
the final value of every modelled flag, and on which flags are ignored or deprecated. The lines also draw on all flags
of the JDKs that JDK7 to JDK25 name.
"""

import argparse
import collections
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Optional

from record import JDKS

Values = dict[str, object]

UNLOCK = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"]
COLLECTORS = [
    "", "-XX:-UseParallelGC", "-XX:-UseParallelOldGC", "-XX:-UseSerialGC", "-XX:+UseParNewGC", "-XX:+UseParallelOldGC",
    "-XX:+UseParallelGC -XX:-UseParallelOldGC", "-XX:+UseConcMarkSweepGC -XX:+UseParNewGC",
    "-XX:+UseConcMarkSweepGC -XX:-UseParNewGC", "-Xconcgc",
    *["", "-XX:+UseSerialGC", "-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseParallelGC",
      "-XX:+UseConcMarkSweepGC"] * 2,
]
G1_COLLECTORS = ["", "", "-XX:-UseG1GC", *["-XX:+UseG1GC"] * 6]
# Each with its chance of being given.
SIZES = {"-Xms": 0.6, "-Xmx": 0.7, "-Xmn": 0.25, "-XX:NewSize=": 0.2, "-XX:MaxNewSize=": 0.2, "-XX:OldSize=": 0.1,
         "-XX:InitialHeapSize=": 0.1, "-XX:MinHeapSize=": 0.1}
# Each with its least and greatest value.
NUMBERS = {
    "NewRatio": (1, 9), "SurvivorRatio": (1, 40), "InitialSurvivorRatio": (1, 12), "MinSurvivorRatio": (2, 12),
    "MaxTenuringThreshold": (0, 16), "InitialTenuringThreshold": (0, 9), "ParallelGCThreads": (1, 14),
    "ConcGCThreads": (0, 4), "MinHeapFreeRatio": (0, 80), "MaxHeapFreeRatio": (30, 100), "OldPLABSize": (8, 2000),
    "YoungPLABSize": (200, 2000), "CMSParPromoteBlocksToClaim": (1, 99), "MaxRAMFraction": (1, 9),
    "InitialRAMFraction": (2, 99), "MinRAMFraction": (1, 4), "GCTimeLimit": (99, 100),
    "CMSYoungGenPerWorker": (1 << 20, 1 << 26), "ActiveProcessorCount": (1, 20), "MinTLABSize": (256, 10000),
    "TLABSize": (1024, 20000), "MarkSweepDeadRatio": (0, 20), "ReferencesPerThread": (0, 2000),
    "MaxGCPauseMillis": (1, 300), "GCTimeRatio": (0, 30), "MinHeapDeltaBytes": (0, 1 << 23),
}
# A few of these are out of range. JDK 7 and 8 get none, since gcsim does not model their G1.
G1_NUMBERS = {
    "G1NewSizePercent": (0, 70), "G1MaxNewSizePercent": (0, 102), "G1ReservePercent": (0, 53),
    "G1ConfidencePercent": (0, 102), "GCPauseIntervalMillis": (0, 900), "InitiatingHeapOccupancyPercent": (0, 102),
    "G1AdaptiveIHOPNumInitialSamples": (0, 9), "G1MixedGCLiveThresholdPercent": (0, 102),
    "G1HeapWastePercent": (0, 102), "G1MixedGCCountTarget": (0, 20),
    "G1OldCSetRegionThresholdPercent": (0, 102), "G1OldCSetGroupSize": (0, 270),
    "G1RetainRegionLiveThresholdPercent": (0, 102), "G1EagerReclaimRemSetThreshold": (0, 99),
    "G1ExpandByPercentOfAvailable": (0, 102), "G1PeriodicGCInterval": (9000, 99000), "G1ConcRefinementThreads": (0, 9),
    "G1ConcRefinementGreenZone": (0, 99), "G1RSetUpdatingPauseTimePercent": (0, 102),
}
G1_SWITCHES = ["G1UseAdaptiveIHOP", "G1UsePreventiveGC", "G1PeriodicGCInvokesConcurrent", "G1UseConcRefinement",
               "G1UseAdaptiveConcRefinement"]
PERCENTAGES = {"MaxRAMPercentage": 100, "MinRAMPercentage": 100, "InitialRAMPercentage": 10}
SWITCHES = ["UseAdaptiveSizePolicy", "AlwaysTenure", "NeverTenure", "ResizeOldPLAB", "CMSConcurrentMTEnabled",
            "UseCompressedOops", "UseCompressedClassPointers", "UseCompactObjectHeaders", "ScavengeBeforeFullGC",
            "ParallelRefProcEnabled", "ShrinkHeapInSteps"]
# Options that some JDKs lack, ignore or have deprecated.
MORTAL = """-Xlog:gc -Xlog:disable -Xloggc:gc.log -Xshare:auto -Xint -Xfuture -Xnoagent -Xoss1m -Xprof -d64
    -XX:MaxPermSize=64m -XX:PermSize=32m -XX:+PrintGCTimeStamps -XX:-PrintTenuringDistribution -XX:-PrintGC
    -XX:-UseBiasedLocking -XX:-FastTLABRefill -XX:RefDiscoveryPolicy=1 -XX:+TLABStats -XX:MaxGCMinorPauseMillis=50
    -XX:DefaultMaxRAMFraction=3 -XX:ParallelCMSThreads=1 -XX:-UseGCTimeLimit -XX:+UseCompressedStrings
    -XX:-UseSplitVerifier -XX:-TraceClassLoading -XX:+AggressiveOpts -XX:CMSFullGCsBeforeCompaction=1
    -XX:TieredStopAtLevel=1 -XX:+Nonesuch -XX:+IgnoreUnrecognizedVMOptions""".split()
# A JVM takes these from the host's processor.
OF_THE_HOST = {"AllocatePrefetchDistance", "AllocatePrefetchStepSize", "AllocatePrefetchLines"}
# An eden of many digits is a negative one.
UNUSABLE_HEAP = r"eden space (0|\d{17})K|GC triggered before|lang.OutOfMemory|insufficient memory|Could not reserve"
FLAG_LINE = re.compile(r"^ *(?:bool|u?intx?|uint64_t|size_t|double) (\w+) +:?= ([^\s{]+)", re.M)


def run(command: list[str], folder: Optional[str] = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=folder)


def named(pattern: str, text: str) -> list[str]:
    return sorted(set(re.findall(pattern, text)))


def defaults_of(jdk: str) -> Values:
    listing = run([f"{jdk}/bin/java", *UNLOCK, "-XX:+UseSerialGC", "-XX:+PrintFlagsFinal", "-version"]).stdout
    return {name: json.loads(value) for name, value in FLAG_LINE.findall(listing)}


class Jvm:
    def __init__(self, home: str, version: int, folder: str):
        self.home, self.version, self.folder = home, version, folder
        self.defaults = defaults_of(home)
        source = Path(__file__).resolve().with_name("PrintLayout.java")
        run([f"{home}/bin/javac", "-d", folder, str(source)]).check_returncode()

    def ask(self, options: list[str]) -> Optional[Values]:
        """None if it refuses the options, and nothing if it takes them but cannot run in such a heap."""
        log = "-XX:+PrintGCDetails" if self.version <= 8 else "-Xlog:gc,gc+exit*,gc+heap=trace"
        # Shared objects are loaded into the old generation, and can make it grow before the program starts.
        result = run([f"{self.home}/bin/java", "-XX:-UsePerfData", *options, "-Xshare:off", "-XX:+PrintFlagsFinal", log,
                      "-cp", self.folder, "PrintLayout"], self.folder)
        text = result.stdout + result.stderr
        if "-Xloggc:gc.log" in options and self.version <= 8 and result.returncode == 0:
            text += Path(self.folder, "gc.log").read_text()
        if re.search(UNUSABLE_HEAP, text):
            return {}
        if result.returncode != 0:
            return None
        values: Values = {name: json.loads(value) for name, value in FLAG_LINE.findall(text) if name not in OF_THE_HOST}
        values["collector"] = ("g1" if values["UseG1GC"] else "cms" if values.get("UseConcMarkSweepGC") else
                               "parallel" if values["UseParallelGC"] else "serial")
        values["ignored"] = named(r"[Ii]gnoring option (\w+)", text)
        if self.version > 8:  # gcsim does not repeat the few such warnings of JDK 8.
            values["deprecated"] = named(r"(?:Option |-XX:[+-])(\w+) (?:was|is) deprecated", text)
        layout = re.findall(r"^layout (\d+) (\d+) (\d+)", text, re.M)[0]
        values.update(zip(["instance_header_bytes", "array_header_bytes", "pointer_bytes"], map(int, layout)))
        for name in ["young", "old"]:
            for least, most in re.findall(rf"Minimum {name} (\d+) +Initial {name} \d+ +Maximum {name} (\d+)", text):
                values[f"{name}_min_bytes"], values[f"{name}_max_bytes"] = int(least), int(most)
        if values["collector"] == "g1":
            values.update(region_size_bytes=values["G1HeapRegionSize"], young_max_bytes=values["MaxNewSize"],
                          old_capacity_bytes=values["InitialHeapSize"], old_max_bytes=values["MaxHeapSize"])
        elif not re.search(r"\[GC|\[Full GC|GC\(0\)", text):  # A collection may resize the spaces.
            values.update(spaces_at_exit(text))
        return values


def spaces_at_exit(text: str) -> Values:
    kib = [int(size) for size in re.findall(r"(?:(?:eden|from|the|object) +space|sweep generation total) (\d+)K", text)]
    young, old = re.findall(r"total \d+K, used \d+K \[(\w+), \w+, (\w+)\)", text)[:2]
    return {"eden_capacity_bytes": kib[0] << 10, "survivor_capacity_bytes": kib[1] << 10,
            "old_capacity_bytes": kib[2] << 10, "young_max_bytes": int(young[1], 16) - int(young[0], 16),
            "old_max_bytes": int(old[1], 16) - int(old[0], 16)}


def random_g1_options(draw: random.Random, chance: float) -> list[str]:
    options = [f"-XX:{name}={draw.randint(*bounds)}" for name, bounds in G1_NUMBERS.items() if draw.random() < chance]
    options += [f"-XX:{draw.choice('+-')}{name}" for name in G1_SWITCHES if draw.random() < chance]
    if draw.random() < 4 * chance:
        size = draw.choice([0, 1 << draw.randint(19, 26), 1 << draw.randint(20, 30), int(2 ** draw.uniform(19, 25))])
        options.append(f"-XX:G1HeapRegionSize={size}")
    return options


def random_options(draw: random.Random, jvm: Jvm, switches_of_all: list[str], g1_share: float) -> list[str]:
    def usable(option: str) -> bool:  # Most lines should get past the JVM's first check.
        name = re.match(r"-XX:[+-]?(\w+)", option.replace("-Xconcgc", "-XX:UseConcMarkSweepGC"))
        return not name or name[1] in jvm.defaults or draw.random() < 0.05

    is_for_g1 = jvm.version > 8 and draw.random() < g1_share
    collectors = [line for line in (G1_COLLECTORS if is_for_g1 else COLLECTORS) if all(map(usable, line.split()))]
    options = draw.choice(collectors).split() + (draw.choice(collectors).split() if draw.random() < 0.03 else [])
    heap = int(2 ** draw.uniform(21, 31))
    drawn = []
    for prefix, chance in SIZES.items():
        if draw.random() < chance:
            size = heap if prefix == "-Xmx" or draw.random() < 0.2 else int(heap * draw.uniform(0.02, 1.05))
            if prefix == "-Xmx" and draw.random() < 0.25:
                size = draw.choice([draw.randint(32670, 32770), draw.randint(20000, 70000)]) << 20
            drawn.append(prefix + draw.choice([f"{size}", f"{size >> 10}k", f"{max(size >> 20, 1)}m"]))
    # gcsim always refuses an InitialHeapSize below the minimum; some JVMs, only one that needs no rounding.
    if any(option.startswith(("-Xms", "-XX:MinHeapSize")) for option in drawn):
        drawn = [option for option in drawn if "InitialHeapSize" not in option]
    drawn += [f"-XX:{name}={draw.randint(*bounds)}" for name, bounds in NUMBERS.items() if draw.random() < 0.08]
    drawn += [f"-XX:{name}={draw.uniform(1, most):.1f}" for name, most in PERCENTAGES.items() if draw.random() < 0.08]
    drawn += [f"-XX:{draw.choice('+-')}{name}" for name in SWITCHES if draw.random() < 0.12]
    if jvm.version > 8:
        drawn += random_g1_options(draw, 0.06 if is_for_g1 else 0.01)
    # A small machine gets Serial in place of G1.
    if jvm.version > 8 and "+" not in "".join(options) and draw.random() < (0.1 if is_for_g1 else 0.6):
        drawn.append("-XX:ActiveProcessorCount=1")
    options += filter(usable, drawn)
    if draw.random() < 0.25:
        options.append(draw.choice(MORTAL))
    if draw.random() < 0.2:
        name = draw.choice(switches_of_all)
        # gcsim does not check how flags that it does not model depend on each other, as those of JVMCI do.
        is_special = re.fullmatch("Use.*GC|PrintFlagsFinal|Unlock.*|.*JVMCI.*|PrintBootstrap", name)
        if name not in SWITCHES + G1_SWITCHES and not is_special:
            options.append(f"-XX:{'+' if jvm.defaults.get(name) else '-'}{name}")
    if jvm.version <= 8 or draw.random() < 0.85:  # Not every update of those counts the host's memory alike.
        options.append(f"-XX:MaxRAM={int(2 ** draw.uniform(6, draw.choice([13, 13, 18])))}m")
    draw.shuffle(options)
    # On JDK 7 and 8, gcsim only warns of a locked flag.
    return (UNLOCK if jvm.version <= 8 or draw.random() < (0.95 if is_for_g1 else 0.7) else []) + options


def ask_gcsim(program: str, version: int, memory: str, options: list[str]) -> Optional[Values]:
    processors = str(len(os.sched_getaffinity(0)))
    result = run([program, "flags", "--json", "--jdk", str(version), "--processors", processors, "--memory", memory,
                  *options])
    if result.returncode == 2:
        return None
    answer = json.loads(result.stdout)
    return {**answer, **answer["flags"], "ignored": named(r"JDK \d+ ignores (\w+)", result.stderr),
            "deprecated": named(r"JDK \d+ has deprecated ([A-Z]\w+)", result.stderr)}


def differences(real: Optional[Values], ours: Optional[Values]) -> list[str]:
    if real in ({}, ours):
        return []
    if real is None or ours is None:
        return ["only the JVM refuses" if real is None else "only gcsim refuses"]
    printed = {name: round(value, 6) if isinstance(value, float) else value for name, value in ours.items()}
    return [f"{name}: JVM {value}, gcsim {printed[name]}" for name, value in real.items()
            if printed.get(name, value) != value]


def kinds_of(options: list[str], real: Optional[Values]) -> list[str]:
    """What a line puts to the test, going by the JVM's answer."""
    if not real:
        return ["refused" if real is None else "a heap that the JVM cannot run in"]
    kinds = {
        str(real["collector"]): True,
        "a heap sized by the memory": not any(option.startswith("-Xmx") for option in options),
        "a heap of 32g or more": int(str(real["MaxHeapSize"])) >= 32 << 30,
        "another layout": (real["instance_header_bytes"], real["pointer_bytes"]) != (12, 4),
        "an ignored or deprecated flag": real["ignored"] or real.get("deprecated"),
    }
    return [kind for kind, applies in kinds.items() if applies]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jdk", help="the folder of a JDK")
    parser.add_argument("version", type=int, choices=JDKS)
    parser.add_argument("--gcsim", default="build/gcsim")
    parser.add_argument("--lines", type=int, default=500)
    parser.add_argument("--g1-share", type=float, default=0.3, help="of the lines, from JDK 11 on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--memory", default=str(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")),
                        help="what the JVM has, if a container limits it")
    arguments = parser.parse_args()

    homes = {arguments.jdk, *filter(None, (os.environ.get(f"JDK{version}") for version in JDKS))}
    switches = sorted({name for home in homes for name, value in defaults_of(home).items() if isinstance(value, bool)})
    draw = random.Random(arguments.seed)
    counts: collections.Counter[str] = collections.Counter()
    disagreements = 0
    with tempfile.TemporaryDirectory() as folder:
        jvm = Jvm(os.path.abspath(arguments.jdk), arguments.version, folder)
        for _ in range(arguments.lines):
            options = random_options(draw, jvm, switches, arguments.g1_share)
            real = jvm.ask(options)
            found = differences(real, ask_gcsim(arguments.gcsim, arguments.version, arguments.memory, options))
            counts.update(kinds_of(options, real))
            disagreements += bool(found)
            if found:
                print(" ".join(options), *found, sep="\n    ")
    print(f"{arguments.lines} lines: {disagreements} disagree")
    for kind, count in counts.most_common():
        print(f"{count:6} {kind}")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
