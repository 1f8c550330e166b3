"""The burst that locks a JVM into full collections: a real Java program beside gcsim's description of it."""

import subprocess
import tempfile
from pathlib import Path

from random_flags import has
from statistical import agrees
from tools import Json, Simulation, Tools, print_table

HEAP = ["-Xms300m", "-Xmx300m", "-Xmn100m", "-XX:-UseAdaptiveSizePolicy", "-XX:ParallelGCThreads=2"]
COLLECTORS = {
    "Serial": ("-XX:+UseSerialGC", "AdaptiveSizePolicyWeight"),
    "CMS": ("-XX:+UseConcMarkSweepGC", "CMSExpAvgFactor"),
    "Parallel": ("-XX:+UseParallelGC", "AdaptiveSizePolicyWeight"),
}
WEIGHTS = [10, 50, 90]
BURSTS_MB = [140, 160, 180]
ARRAYS_BEFORE, ARRAYS_AFTER, ARRAY_BYTES = 4_000_000, 6_000_000, 1016
CLOSE_ENOUGH = 50  # Arrays.


def workload(megabytes: int, own_bytes: int, arrays_before: int) -> Json:
    def garbage(count: int, sink: Json) -> Json:
        return {"allocate": count * ARRAY_BYTES, "objects": sink | {"name": "sink"}}

    # The program's variable keeps just the latest array alive. On JDK 25 that decides when a lock-in ends.
    variable: Json = {"structure": "cache", "count": 1, "size": ARRAY_BYTES}
    own = {"allocate": own_bytes, "size": 64, "objects": {"lifetime": "forever"}}
    kept = megabytes << 10
    burst = {"allocate": 16 + (4 + 1024) * kept, "size": 1024, "objects": {"structure": "cache", "count": kept}}
    return {"rate": "3g/s", "phases": [own, garbage(arrays_before, variable), burst, garbage(ARRAYS_AFTER, {})]}


def alive_around_start(run: Simulation) -> tuple[int, int]:
    """What the last collection before the burst left in the heap, and how much more the next one did."""
    left = [int(row["survivor_after_bytes"]) + int(row["old_after_bytes"]) for row in run.collections]
    before, after = next((before, after) for before, after in zip(left, left[1:]) if after > before + (256 << 10))
    return before, after - before


def simulate_like(tools: Tools, real: Simulation, megabytes: int, jdk: int, flags: list[str]) -> Simulation:
    """Where in eden the burst begins turns on what a JVM allocates for itself, so that is taken from the real run."""
    own_bytes, first_part = alive_around_start(real)
    arrays = ARRAYS_BEFORE
    # A start just before a collection passes for one just after it, so one correction may not do.
    for _ in range(3):
        ours = tools.simulate(workload(megabytes, own_bytes, arrays), jdk, flags)
        later = (alive_around_start(ours)[1] - first_part) // ARRAY_BYTES
        if abs(later) <= CLOSE_ENOUGH:
            break
        arrays += later
    return ours


def run_program(tools: Tools, folder: Path, megabytes: int, jdk: int, flags: list[str]) -> Simulation:
    log = folder / "gc.log"
    log.unlink(missing_ok=True)
    logging = [f"-Xlog:gc*:{log}"] if jdk > 8 else ["-XX:+PrintGCDetails", f"-Xloggc:{log}"]
    subprocess.run([str(tools.jdks[jdk] / "bin/java"), *flags, *logging, "-cp", str(folder), "BurstLockIn",
                    str(megabytes)], capture_output=True, check=True)
    return tools.read_log(log)


def full_collections(run: Simulation) -> int:
    return int(run.runs[0]["full_collections"])


def run(tools: Tools, jdks: list[int]) -> bool:
    rows, all_agree = [], True
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([tools.jdks[8] / "bin/javac", "-d", folder, Path(__file__).with_name("BurstLockIn.java")],
                       check=True)
        for name, (choice, weight_flag) in COLLECTORS.items():
            for jdk in (jdk for jdk in jdks if jdk >= 8 and has(jdk, name.lower())):
                cells = []
                for megabytes in BURSTS_MB:
                    real, ours = [], []
                    for weight in WEIGHTS:
                        flags = [*HEAP, choice, f"-XX:{weight_flag}={weight}"]
                        logged = run_program(tools, Path(folder), megabytes, jdk, flags)
                        real.append(full_collections(logged))
                        ours.append(full_collections(simulate_like(tools, logged, megabytes, jdk, flags)))
                    # A real JVM's concurrent cycles race with the program.
                    all_agree &= all(abs(mine - its) <= 1 or (name == "CMS" and agrees(mine, [its]))
                                     for mine, its in zip(ours, real))
                    its_text, our_text = (" / ".join(map(str, counts)) for counts in (real, ours))
                    cells.append(its_text if real == ours else f"{its_text} (gcsim: {our_text})")
                rows.append([name, str(jdk), *cells])
    print_table(["collector", "JDK", *(f"burst of {megabytes} MB" for megabytes in BURSTS_MB)], rows)
    return all_agree
