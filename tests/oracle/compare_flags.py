#!/usr/bin/env python3
"""Gives random option lines to a real JVM and to `gcsim flags`, and reports where the two disagree.

They must agree on whether the JVM starts, on the size of every space, and on the final value of every modelled flag.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from typing import Optional

Values = dict[str, object]

COLLECTORS = [
    "", "-XX:-UseParallelGC", "-XX:-UseParallelOldGC", "-XX:+UseSerialGC", "-XX:+UseSerialGC", "-XX:+UseParNewGC",
    "-XX:+UseParallelGC", "-XX:+UseParallelOldGC", "-XX:+UseParallelGC -XX:-UseParallelOldGC",
    "-XX:+UseConcMarkSweepGC", "-XX:+UseConcMarkSweepGC -XX:+UseParNewGC", "-XX:+UseConcMarkSweepGC -XX:-UseParNewGC",
]
# Each with its chance of being given.
SIZES = {"-Xms": 0.6, "-Xmx": 0.7, "-Xmn": 0.25, "-XX:NewSize=": 0.2, "-XX:MaxNewSize=": 0.2, "-XX:OldSize=": 0.1,
         "-XX:InitialHeapSize=": 0.1}
# Each with its least and greatest value.
NUMBERS = {
    "NewRatio": (1, 9), "SurvivorRatio": (1, 40), "InitialSurvivorRatio": (1, 12), "MinSurvivorRatio": (1, 9),
    "MaxTenuringThreshold": (0, 16), "InitialTenuringThreshold": (0, 9), "ParallelGCThreads": (1, 14),
    "ConcGCThreads": (0, 4), "MinHeapFreeRatio": (0, 80), "MaxHeapFreeRatio": (30, 100), "OldPLABSize": (8, 200),
    "CMSParPromoteBlocksToClaim": (1, 99), "MaxRAMFraction": (1, 9), "InitialRAMFraction": (2, 99),
    "MinRAMFraction": (1, 4), "GCTimeLimit": (99, 100), "CMSYoungGenPerWorker": (1 << 20, 1 << 26),
}
SWITCHES = ["UseAdaptiveSizePolicy", "AlwaysTenure", "NeverTenure", "ResizeOldPLAB", "CMSConcurrentMTEnabled"]


def random_options(draw: random.Random) -> list[str]:
    heap = int(2 ** draw.uniform(21, 31))
    options = draw.choice(COLLECTORS).split()
    if draw.random() < 0.03:
        options += draw.choice(COLLECTORS).split()
    for prefix, chance in SIZES.items():
        if draw.random() < chance:
            size = heap if prefix == "-Xmx" or draw.random() < 0.2 else int(heap * draw.uniform(0.02, 1.05))
            options.append(prefix + draw.choice([f"{size}", f"{size >> 10}k", f"{max(size >> 20, 1)}m"]))
    # gcsim always refuses an InitialHeapSize below -Xms; a JVM, only one that needs no rounding.
    if any(option.startswith("-Xms") for option in options):
        options = [option for option in options if "InitialHeapSize" not in option]
    options += [f"-XX:{name}={draw.randint(*bounds)}" for name, bounds in NUMBERS.items() if draw.random() < 0.12]
    options += [f"-XX:{draw.choice('+-')}{name}" for name in SWITCHES if draw.random() < 0.1]
    options.append(f"-XX:MaxRAM={int(2 ** draw.uniform(6, 13))}m")
    draw.shuffle(options)
    return options


def ask_jvm(jdk: str, options: list[str]) -> Optional[Values]:
    command = [f"{jdk}/bin/java", "-Xint", "-XX:-UsePerfData", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintFlagsFinal",
               "-XX:+PrintGCDetails", *options, "-version"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    if " eden space 0K" in result.stdout or "GC triggered before" in result.stdout:
        return {}  # It took the options, but the heap is too small to be of use.
    if result.returncode != 0:
        return None
    values: Values = {name: json.loads(value) for name, value in
                      re.findall(r"^ *(?:bool|u?intx|uint64_t|double) (\w+) +:?= ([^\s{]+)", result.stdout, re.M)}
    if "[GC" in result.stdout:
        return values  # A collection may have resized the spaces.
    kib = [int(size) for size in re.findall(r"(?:eden|from|the|object) space (\d+)K|sweep generation total (\d+)K",
                                            result.stdout) for size in size if size]
    for name, size in zip(["eden_capacity_bytes", "survivor_capacity_bytes", "old_capacity_bytes"], kib):
        values[name] = size << 10
    young, old = re.findall(r"total \d+K, used \d+K \[(\w+), \w+, (\w+)\)", result.stdout)[:2]
    values["young_max_bytes"] = int(young[1], 16) - int(young[0], 16)
    values["old_max_bytes"] = int(old[1], 16) - int(old[0], 16)
    return values


def ask_gcsim(program: str, version: int, options: list[str]) -> Optional[Values]:
    processors = str(len(os.sched_getaffinity(0)))
    result = subprocess.run([program, "flags", "--json", "--jdk", str(version), "--processors", processors, *options],
                            capture_output=True, text=True, timeout=60)
    if result.returncode == 2:
        return None
    answer = json.loads(result.stdout)
    return {**answer, **answer["flags"]}


def differences(real: Optional[Values], ours: Optional[Values]) -> list[str]:
    if real == {} or real == ours:
        return []
    if real is None or ours is None:
        return ["only the JVM refuses" if real is None else "only gcsim refuses"]
    printed = {name: round(value, 6) if isinstance(value, float) else value for name, value in ours.items()}
    return [f"{name}: JVM {value}, gcsim {printed[name]}" for name, value in real.items()
            if printed.get(name, value) != value]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jdk", help="the folder of a JDK")
    parser.add_argument("version", type=int, choices=[7, 8])
    parser.add_argument("--gcsim", default="build/gcsim")
    parser.add_argument("--lines", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    draw = random.Random(arguments.seed)
    disagreements = refusals = unusable = 0
    for _ in range(arguments.lines):
        options = random_options(draw)
        real = ask_jvm(arguments.jdk, options)
        found = differences(real, ask_gcsim(arguments.gcsim, arguments.version, options))
        refusals += real is None
        unusable += real == {}
        disagreements += bool(found)
        if found:
            print(" ".join(options), *found, sep="\n    ")
    print(f"{arguments.lines} lines: {disagreements} disagree; the JVM refused {refusals}, "
          f"and {unusable} left it no usable eden")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
