#!/usr/bin/env python3
"""Fits a scenario to each long real log, with no options given, and compares it with the whole log under its own flags.

Prints a table in Markdown, and fails if a figure is outside its bound.
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

from running import print_table, read_table, run

ROOT = Path(__file__).resolve().parents[2]
FEWEST_COLLECTIONS = 100
UNITS = {None: 1, "bytes": 1, "KB": 1 << 10, "MB": 1 << 20, "GB": 1 << 30, "TB": 1 << 40}
# The heading, the column of runs.csv, the row that `fit` prints, the unit, and the error that is allowed.
FIGURES = [("young", "young_collections", "young collections", 1, 0.15),
           ("promoted MiB", "promoted_bytes", "promoted", 1 << 20, 0.15),
           ("full", "full_collections", "full collections", 1, 0.3),
           ("cycles", "concurrent_cycles", r"\w+ cycles", 1, 0.3),
           ("mixed", "mixed_collections", "mixed collections", 1, None)]


def find_logs(samples: Path) -> list[Path]:
    own = sorted((ROOT / "tests/sim/logs/g1").glob("steady*.log.zst"))
    if not samples.exists():
        print(f"{samples} is not there, so the production logs are left out.", file=sys.stderr)
        return own
    found = sorted(path for path in (samples / "gc-logs").iterdir() if path.is_dir() or ".log" in path.suffixes)
    return [*found, samples / "g1-logs/jdk11-details.log.zip", *own]


def name_of(log: Path) -> str:
    return log.name.split(".")[0]


def scenarios_figure(printed: str, row: str) -> float:
    """`gcsim run` would count the phase that stands for the time before the log."""
    found = re.search(rf"^{row}  +[\d.]+(?: \w+)?  +([\d.]+)(?: (\w+))?", printed, re.MULTILINE)
    return float(found[1]) * UNITS[found[2]] if found else 0


def row_of(gcsim: str, log: Path, folder: Path) -> list[str] | None:
    files = sorted(log.iterdir()) if log.is_dir() else [log]
    run(gcsim, "log", *files, "--no-report", "--overwrite", "-o", folder / "log")
    logged = max(read_table(folder / "log/runs.csv"), key=lambda each: int(each["young_collections"]))
    if sum(int(logged[f"{kind}_collections"] or 0) for kind in ("young", "mixed", "full")) < FEWEST_COLLECTIONS:
        return None
    print(f"{name_of(log)}...", file=sys.stderr)
    scenario = folder / f"{name_of(log)}.json"
    printed = run(gcsim, "fit", *files, "--overwrite", "-o", scenario)
    scenario.with_suffix(".txt").write_text(printed)
    row = [f"`{name_of(log)}`"]
    for _, column, label, unit, bound in FIGURES:
        real, fitted = int(logged[column] or 0), scenarios_figure(printed, label)
        cell = f"{real / unit:.0f}, {fitted / unit:.0f}" if real or fitted else ""
        row.append(f"**{cell}**" if bound and abs(fitted - real) > bound * real else cell)
    flags = json.loads(scenario.read_text())["flags"]
    return [*row, " ".join(f"`{flag}`" for flag in flags if not re.match(r"-Xm[sx]|-XX:\+Use\w+GC$", flag))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gcsim", required=True)
    parser.add_argument("--samples", type=Path, default=ROOT.parent / "shared/formats/samples",
                        help="a folder with gc-logs and g1-logs")
    parser.add_argument("--only", action="append", help="the name of a log to fit, instead of all")
    parser.add_argument("--keep", type=Path, help="a folder to keep the scenarios in")
    options = parser.parse_args()

    logs = [log for log in find_logs(options.samples) if not options.only or name_of(log) in options.only]
    with tempfile.TemporaryDirectory() as temporary:
        rows = [row for log in logs if (row := row_of(options.gcsim, log, options.keep or Path(temporary)))]
    if not rows:
        sys.exit(f"There is no such log of at least {FEWEST_COLLECTIONS} collections.")
    print_table(["log", *(figure[0] for figure in FIGURES), "flags beside heap and collector"], rows)
    if any("**" in cell for row in rows for cell in row):
        sys.exit("The figures in bold are outside their bounds.")


if __name__ == "__main__":
    main()
