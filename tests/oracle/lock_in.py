"""The burst that locks a JVM into full collections: a real Java program beside gcsim's description of it."""

import re
import subprocess
import tempfile
from pathlib import Path

from statistical import agrees
from tools import Json, Tools, print_table

HEAP = ["-Xms300m", "-Xmx300m", "-Xmn100m", "-XX:-UseAdaptiveSizePolicy", "-XX:ParallelGCThreads=2"]
COLLECTORS = {
    "Serial": ("-XX:+UseSerialGC", "AdaptiveSizePolicyWeight"),
    "CMS": ("-XX:+UseConcMarkSweepGC", "CMSExpAvgFactor"),
    "Parallel": ("-XX:+UseParallelGC", "AdaptiveSizePolicyWeight"),
}
WEIGHTS = [10, 50, 90]
BURSTS_MB = [140, 160, 180]
FULL_COLLECTION = re.compile(r"\[Tenured|\[CMS(?![-A-Za-z ])|\[CMS \(concurrent mode|\[ParOldGen")


def workload(megabytes: int) -> Json:
    def garbage(count: int) -> Json:
        return {"allocate": count * 1016, "size": 1016}

    # What the JVM itself keeps is about this much.
    boot = {"allocate": "260k", "size": 64, "objects": {"lifetime": "forever"}}
    kept = megabytes << 10
    burst = {"allocate": 16 + (4 + 1024) * kept, "size": 1024, "objects": {"structure": "cache", "count": kept}}
    return {"rate": "3g/s", "phases": [boot, garbage(4_000_000), burst, garbage(6_000_000)]}


def run(tools: Tools) -> bool:
    rows, all_agree = [], True
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([tools.jdks[8] / "bin/javac", "-d", folder, Path(__file__).with_name("BurstLockIn.java")],
                       check=True)
        for megabytes in BURSTS_MB:
            for name, (choice, weight_flag) in COLLECTORS.items():
                real, ours = [], []
                for weight in WEIGHTS:
                    flags = [*HEAP, choice, f"-XX:{weight_flag}={weight}"]
                    command = [tools.jdks[8] / "bin/java", *flags, "-XX:+PrintGCDetails", "-cp", folder, "BurstLockIn"]
                    log = subprocess.run([*map(str, command), str(megabytes)], capture_output=True, text=True,
                                         check=True).stdout
                    real.append(str(len(FULL_COLLECTION.findall(log))))
                    ours.append(tools.simulate(workload(megabytes), 8, flags).runs[0]["full_collections"])
                # A real JVM's concurrent cycles race with the program.
                close = all(agrees(int(mine), [int(its)]) for mine, its in zip(ours, real))
                all_agree &= close if name == "CMS" else real == ours
                rows.append([f"{megabytes} MB", name, " / ".join(real), " / ".join(ours)])
    print_table(["burst", "collector", "JVM", "gcsim"], rows)
    return all_agree
