"""The programs that validation drives."""

import csv
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

Row = dict[str, str]
Json = dict[str, object]

# The first object stands for the JVM's own, which the replayer pads to its size. The second is a table that a
# program can keep all else in, so that the order of roots, which a trace cannot give, decides nothing.
# The first must not be able to fill one of Parallel's survivor spaces, or the table would be promoted below it.
BOOT_IMAGE_BYTES = 832 << 10
TABLE, TABLE_SLOTS = 2, 8192
BEYOND_GENERATED_IDS = 10 ** 15
ALLOCATIONS = ("alloc", "array", "instance", "ref")


def is_g1(flags: list[str]) -> bool:
    return "-XX:+UseG1GC" in flags


def boot_image(name: int, region_mb: int = 1, slots: int = 0) -> str:
    """Under G1 it is humongous, and takes the first region."""
    return f"array {name} {slots} {region_mb * BOOT_IMAGE_BYTES - 16 - 8 * slots}"


def table(name: int) -> str:
    return f"array {name} {TABLE_SLOTS} 0"


def prologue(threads: int = 1, region_mb: int = 0) -> list[str]:
    """The JVM's own objects lie at the old generation's bottom. Their stand-in must be there before the table is made,
    or a table that is pretenured would lie below it, and on other cards than in the JVM.

    With a region size it is for G1. The stand-in then has a slot, or a remark would have the remembered sets rebuilt
    for its sake. There is also one more `gc`: G1 sizes TLABs by the young length from before the pause, and in the JVM
    that already allows for the first region."""
    first = boot_image(TABLE - 1, region_mb, slots=1) if region_mb else boot_image(TABLE - 1)
    return ["gctrace 2", first, *(f"thread {thread}" for thread in (*range(1, threads), 0)),
            *["gc"] * (2 if region_mb else 1), table(TABLE), "gc"]


class SimulationFailed(Exception):
    pass


@dataclass
class Simulation:
    runs: list[Row]
    collections: list[Row]
    cycles: list[Row]
    ages: list[Row]
    regions: list[Row]


@dataclass(eq=False)
class Tools:
    gcsim: Path
    replayer: Path
    jdks: dict[int, Path]

    def call(self, *arguments: object) -> None:
        done = subprocess.run([self.gcsim, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode != 0:
            raise SimulationFailed(f"gcsim ended with status {done.returncode}: {done.stderr.strip()}")

    def generate(self, workload: Json, trace: Path, region_mb: int = 1) -> Path:
        """Writes one of gcsim's generated workloads as a trace that a real JVM can replay."""
        scenario = trace.with_suffix(".json")
        scenario.write_text(json.dumps({"workload": workload}))
        trace.unlink(missing_ok=True)
        self.call("trace", "generate", scenario, trace)
        events = re.sub(r"\A(gctrace 2\n|#.*\n)*", "", trace.read_text())
        start = ["gctrace 2", boot_image(BEYOND_GENERATED_IDS, region_mb), table(BEYOND_GENERATED_IDS + 1), "gc"]
        trace.write_text("\n".join([*start, events]))
        return trace

    def read_log(self, log: Path) -> Simulation:
        with tempfile.TemporaryDirectory() as folder:
            self.call("log", log, "-o", Path(folder, "results"), "--no-report")
            return read_results(Path(folder, "results"))

    def simulate(self, workload: Path | Json, jdk: int, flags: list[str], **more: object) -> Simulation:
        if isinstance(workload, Path):
            workload = {"trace": str(workload)}
        with tempfile.TemporaryDirectory() as folder:
            scenario = Path(folder, "scenario.json")
            scenario.write_text(json.dumps({"jdk": jdk, "flags": flags, "workload": workload, **more}))
            return self.run(scenario)

    def run(self, scenario: Path) -> Simulation:
        with tempfile.TemporaryDirectory() as folder:
            self.call("run", scenario, "-o", Path(folder, "results"), "--no-report")
            return read_results(Path(folder, "results"))


def read_results(folder: Path) -> Simulation:
    return Simulation(*(read_table(folder / f"{name}.csv")
                        for name in ("runs", "collections", "cycles", "ages", "regions")))


def read_table(path: Path) -> list[Row]:
    if not path.exists():
        return []
    with path.open(newline="") as lines:
        return list(csv.DictReader(lines))


def read_trace(path: Path) -> str:
    return subprocess.run(["zstd", "-dcf", path], capture_output=True, text=True, check=True).stdout


def print_table(header: list[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, for the docs."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
