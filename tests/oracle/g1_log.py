"""Turns G1's log into rows of collections.csv. Two more cells hold what ages.csv and regions.csv say of each."""

import re
from collections import defaultdict

from log_formats import KINDS, LOG_FORMATS, TLAB_COLUMNS, TLAB_TOTALS
from tools import Row, Simulation

LINE = re.compile(r"^GC\((\d+)\) .*", re.MULTILINE)
STARTS = re.compile(r"Pause (?:Full|Young \(([\w ]+)\)) \((.*)\)$", re.MULTILINE)
REGION = re.compile(r"\| *(\d+)\|(\w+), (\w+), \w+\| *\d+%\| ?(\w+)\|")
REGION_KINDS = {"E": "eden", "S": "survivor", "O": "old", "HS": "humongous", "HC": "humongous_rest"}
# It holds the JVM's own objects, and in gcsim the humongous object that stands for them.
BOOT_REGION = "0"
NONE = "none"  # An empty cell would not be compared.


def cell(items: list[str]) -> str:
    return " ".join(items) or NONE


def row_of(start: re.Match[str], text: str) -> Row:
    step = (start[1] or "").lower().replace(" ", "_")
    regions = [f"{number}:{REGION_KINDS[kind]}:{int(top, 16) - int(bottom, 16)}"
               for number, bottom, top, kind in REGION.findall(text.rpartition("Heap Regions:")[2])
               if kind != "F" and number != BOOT_REGION]
    threshold = re.search(r"new threshold (\d+)", text)
    totals = TLAB_TOTALS.search(text)
    region_kb = re.findall(r"region size (\d+)K", text)[0]
    eden_regions = re.findall(r"Eden regions: .*\((\d+)\)", text)[0]
    row: dict[str, object] = {
        "kind": {"": "full", "mixed": "mixed"}.get(step, "young"),
        "cause": start[2],
        "step": step,
        **dict(zip(TLAB_COLUMNS, totals.groups("0") if totals else [0] * len(TLAB_COLUMNS))),
        "tenuring_threshold": threshold[1] if threshold else "",
        "promotion_failed": int("To-space exhausted" in text or "(Evacuation Failure" in text),
        "regions": cell(regions),
        "ages": cell([f"{age}:{size}" for age, size in re.findall(r"- age +(\d+): +(\d+)", text)]) if step else "",
        **{f"{kind.lower()}_discovered": LOG_FORMATS["unified"].discovered(kind, text.replace("\n", "\v"))
           for kind in KINDS},
        "eden_capacity_bytes": int(eden_regions) * int(region_kb) << 10,
    }
    return {name: str(value) for name, value in row.items()}


def rows_of(log: str) -> list[Row]:
    """The young, mixed and full pauses. Each has a number of its own in the log, which cycles share in."""
    lines = defaultdict(list)
    for line in LINE.finditer(log):
        lines[line[1]].append(line[0])
    texts = ["\n".join(pause) for pause in lines.values()]
    rows = [row_of(start, text) for text in texts if (start := STARTS.search(text))]
    return [{"gc": str(number), **row} for number, row in enumerate(rows, 1)]


def with_ages_and_regions(simulation: Simulation) -> list[Row]:
    ages, regions = defaultdict(list), defaultdict(list)
    for row in simulation.ages:
        ages[row["gc"]].append(f"{row['age']}:{row['size_bytes']}")
    for row in simulation.regions:
        if row["region"] != BOOT_REGION:
            regions[row["gc"]].append(f"{row['region']}:{row['kind']}:{row['used_bytes']}")
    return [{**row, "ages": cell(ages[row["gc"]]), "regions": cell(regions[row["gc"]])}
            for row in simulation.collections]


def differing_items(real: str, simulated: str) -> tuple[str, str]:
    """Of two such cells, what each has alone."""
    ours, theirs = simulated.split(), real.split()
    return cell([item for item in theirs if item not in ours]), cell([item for item in ours if item not in theirs])
