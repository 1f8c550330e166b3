"""The case studies of finalizers and soft references, beside the real Java programs that they describe."""

import subprocess
import tempfile
from pathlib import Path

from tools import Row, Tools, print_table, read_table

FLAGS = ["-XX:+UseSerialGC", "-Xms64m", "-Xmx64m"]
OBJECTS_TOLERANCE = 0.15
MISSES_TOLERANCE = 5  # In points of a percentage.


def simulate(tools: Tools, scenario: str, jdk: int, folder: Path) -> list[Row]:
    tools.call("run", scenario, "--set", f"jdk={jdk}", "--no-report", "--overwrite", "-o", folder / "out")
    return read_table(folder / "out/runs.csv")


def figures_of(tools: Tools, jdk: int, folder: Path, *arguments: str) -> list[float]:
    command = [str(tools.jdks[jdk] / "bin/java"), *FLAGS, "-cp", str(folder), *arguments]
    return [float(word) for word in subprocess.run(command, capture_output=True, check=True).stdout.split()]


def check_backlog(tools: Tools, jdk: int, folder: Path) -> bool:
    rows, holds = [], True
    for ours in simulate(tools, "finalizer-backlog", jdk, folder):
        failed, made = figures_of(tools, jdk, folder, "References", "backlog", ours["finalizer_time"].rstrip("us"))
        our_failure, our_objects = ours["outcome"] == "out_of_memory", int(ours["allocated_objects"]) // 2
        holds &= our_failure == bool(failed) and abs(our_objects - made) <= OBJECTS_TOLERANCE * made
        rows.append([jdk, ours["finalizer_time"], bool(failed), our_failure, int(made), our_objects])
    print_table(["JDK", "finalizer_time", "the JVM runs out", "gcsim", "objects made", "gcsim"], rows)
    return holds


def check_cache(tools: Tools, jdk: int, folder: Path) -> bool:
    rows, holds = [], True
    for ours in simulate(tools, "soft-cache", jdk, folder):
        policy = ours["SoftRefLRUPolicyMSPerMB"]
        (misses,) = figures_of(tools, jdk, folder, f"-XX:SoftRefLRUPolicyMSPerMB={policy}", "References", "cache")
        holds &= abs(float(ours["soft_miss_percent"]) - misses) <= MISSES_TOLERANCE
        rows.append([jdk, policy, f"{misses:.1f}", f"{float(ours['soft_miss_percent']):.1f}"])
    print_table(["JDK", "SoftRefLRUPolicyMSPerMB", "reads that miss, %", "gcsim"], rows)
    return holds


def run(tools: Tools, jdks: list[int]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([tools.jdks[8] / "bin/javac", "-d", folder, Path(__file__).with_name("References.java")],
                       check=True)
        return all([check(tools, jdk, Path(folder)) for check in (check_backlog, check_cache)
                    for jdk in jdks if jdk >= 8])
