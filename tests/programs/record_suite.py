"""Records the programs of the bundled suite, writes each minimum heap into its scenario, and prints their table."""

import argparse
import json
import lzma
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from running import print_table, run
from suite import SUITE, java_command

SCENARIOS = Path(__file__).resolve().parents[2] / "scenarios"
MB = 1 << 20
LEAST_ALLOCATION = 200 * MB
MOST_BYTES_STORED = 40_000_000
SURVIVAL_AGE = 4 * MB


def record(gcsim: Path, jdk: Path, name: str, recording: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # A trace that is compressed as a whole has no compressed pages, of which xz could make nothing.
        trace = Path(folder, f"{name}.gctb")
        java = java_command(name, jdk, Path(folder, "input"))
        # On one processor threads take turns. On several their objects mingle, and the recording is twice as large.
        processor = max(os.sched_getaffinity(0))
        run("taskset", "-c", processor, gcsim, "record", "--eden", "3m", "-o", f"{trace}.zst", "--", *java)
        run("zstd", "-d", f"{trace}.zst")
        unaligned = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}]
        recording.write_bytes(lzma.compress(trace.read_bytes(), filters=unaligned))


def state_minimum_heap(gcsim: Path, recording: Path, scenario: Path) -> int:
    """Returns it, in MB."""
    found = json.loads(run(gcsim, "minheap", recording, "-XX:+UseSerialGC", "--json"))
    size: int = found["min_heap_bytes"] // MB
    scenario.write_text(re.sub(r'"min_heap": "\w+"', f'"min_heap": "{size}m"', scenario.read_text()))
    return size


def facts_of(stats: dict[str, Any]) -> list[object]:
    allocated = stats["allocated_bytes"]
    survived = next(each["bytes"] for each in stats["survival"] if each["age_bytes"] == SURVIVAL_AGE)
    return [sum(thread["bytes"] >= allocated / 100 for thread in stats["threads"]), round(allocated / MB),
            f"{stats['allocated_objects']:,}", f"{stats['most_live_bytes'] / MB:.1f}", f"{survived / allocated:.0%}",
            f"{stats['events']['ref']:,}"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/record-suite", description=__doc__)
    parser.add_argument("--gcsim", type=Path, required=True)
    parser.add_argument("--only", nargs="*", choices=SUITE, default=list(SUITE), help="record these and keep the rest")
    options = parser.parse_args()
    rows, faults, stored = [], [], 0
    for name in SUITE:
        recording, scenario = SCENARIOS / f"recordings/{name}.gctb.xz", SCENARIOS / f"{name}.json"
        if name in options.only:
            record(options.gcsim, Path(os.environ["JDK21"]), name, recording)
        stats = json.loads(run(options.gcsim, "trace", "stats", recording, "--json"))
        rows.append([f"`{name}`", json.loads(scenario.read_text())["description"], *facts_of(stats),
                     state_minimum_heap(options.gcsim, recording, scenario)])
        stored += recording.stat().st_size
        if stats["allocated_bytes"] < LEAST_ALLOCATION:
            faults.append(f"{name} allocates less than {LEAST_ALLOCATION // MB} MB.")
    print_table(["program", "what it does", "threads", "allocated, MB", "objects", "most live, MB", "survival",
                 "references", "minimum heap, MB"], rows)
    print(f"The recordings take {stored:,} bytes.")
    if stored > MOST_BYTES_STORED:
        faults.append(f"That is over {MOST_BYTES_STORED:,}.")
    sys.exit(" ".join(faults) or None)


if __name__ == "__main__":
    main()
