"""One case: a trace and flags, given to a real JVM and to gcsim."""

import csv
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import instant_cycles
from record import COLUMNS, NotRecorded, Recording, record, what_repeats
from tools import Row, Simulation, SimulationFailed, Tools, read_table

RUNS_TO_TRUST = 3


@dataclass
class Case:
    trace: Path
    jdk: int
    flags: list[str]


@dataclass
class Verdict:
    recording: Recording
    difference: Optional[str]

    @property
    def compared(self) -> list[Row]:
        return repeatable_rows(self.recording)


def repeatable_rows(recording: Recording) -> list[Row]:
    return recording.rows[:recording.cycles[0].after_gc] if recording.ends_at_cycle else recording.rows


def first_different_cell(expected: list[Row], actual: list[Row]) -> Optional[str]:
    for real, simulated in zip(expected, actual):
        for column in COLUMNS:
            if real[column] not in ("", simulated[column]):
                return f"collection {real['gc']}, {column}: {real[column]} on the JVM, {simulated[column]} in gcsim"
    return f"{len(expected)} collections on the JVM, {len(actual)} in gcsim" if len(actual) < len(expected) else None


def first_difference(recording: Recording, simulation: Simulation) -> Optional[str]:
    if cell := first_different_cell(repeatable_rows(recording), simulation.collections):
        return cell
    run = simulation.runs[0]
    first_cycle = int(simulation.cycles[0]["after_gc"]) if simulation.cycles else None
    if recording.ends_at_cycle:
        pairs = {"the collection before the first cycle": (recording.cycles[0].after_gc, first_cycle)}
    else:
        pairs = {
            "collections": (len(recording.rows), len(simulation.collections)),
            "out of memory": (recording.facts["out_of_memory"], int(run["outcome"] == "out_of_memory")),
            "objects allocated": (recording.facts["allocated_objects"], int(run["allocated_objects"])),
            "cycles": (len(recording.cycles), sum(recording.counts_cycle_after(int(cycle["after_gc"]))
                                                  for cycle in simulation.cycles)),
        }
    return next((f"{name}: {real} on the JVM, {ours} in gcsim" for name, (real, ours) in pairs.items() if real != ours),
                None)


def judge(tools: Tools, case: Case) -> Verdict:
    """A difference counts once further real runs have repeated the first; otherwise it raises NotRecorded."""
    recording = record(tools, case.trace, case.jdk, case.flags)
    try:
        if recording.cycles_repeat:
            simulation = instant_cycles.simulate(tools, case.trace, case.jdk, case.flags)
        else:
            simulation = tools.simulate(case.trace, case.jdk, case.flags)
    except SimulationFailed as error:
        return Verdict(recording, str(error))
    difference = first_difference(recording, simulation)
    if difference:
        others = [record(tools, case.trace, case.jdk, case.flags, run) for run in range(1, RUNS_TO_TRUST)]
        runs = [repeatable_rows(run) for run in [recording, *others]]
        agreed = what_repeats(runs)
        if any(len(rows) != len(agreed) for rows in runs) and not first_different_cell(agreed, simulation.collections):
            raise NotRecorded("the JVM does not repeat itself")
    return Verdict(recording, difference)


def store(case: Case, rows: list[Row], folder: Path) -> None:
    """In the form of tests/goldens."""
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["zstd", "-q", "-f", "-12", "-o", folder / "trace.gctrace.zst"], input=case.trace.read_bytes(),
                   check=True)
    scenario = {"jdk": case.jdk, "flags": case.flags, "workload": {"trace": "trace.gctrace.zst"}}
    (folder / "scenario.json").write_text(json.dumps(scenario, indent=2) + "\n")
    with (folder / "expected.csv").open("w", newline="") as out:
        writer = csv.DictWriter(out, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def load(folder: Path) -> tuple[Case, list[Row]]:
    scenario = json.loads((folder / "scenario.json").read_text())
    case = Case((folder / scenario["workload"]["trace"]).resolve(), scenario["jdk"], scenario["flags"])
    return case, read_table(folder / "expected.csv")
