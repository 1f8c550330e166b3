"""One case: a trace and flags, given to a real JVM and to gcsim."""

import csv
import json
import subprocess
import tempfile
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Optional

import g1_log
import instant_cycles
from record import COLUMNS, Cycle, NotRecorded, Recording, record, what_repeats
from tools import Json, Row, Simulation, SimulationFailed, Tools, is_g1, read_table, read_trace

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
    exact_rows: int = 0  # Before the first that differs.

    @property
    def compared(self) -> list[Row]:
        return repeatable_rows(self.recording)


def repeatable_rows(recording: Recording) -> list[Row]:
    return recording.rows[:recording.cycles[0].after_gc] if recording.ends_at_cycle else recording.rows


def different_cell(real: Row, simulated: Row) -> Optional[str]:
    for column, value in real.items():
        if value not in ("", ours := simulated.get(column, "nothing")):
            if column in ("ages", "regions"):
                value, ours = g1_log.differing_items(value, ours)
            return f"collection {real['gc']}, {column}: {value} on the JVM, {ours} in gcsim"
    return None


def first_different_cell(expected: list[Row], actual: list[Row]) -> Optional[str]:
    if cell := next(filter(None, map(different_cell, expected, actual)), None):
        return cell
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
        }
        if not simulation.regions:  # G1's cycles show in the steps of its pauses.
            pairs["cycles"] = (len(recording.cycles), sum(recording.counts_cycle_after(int(cycle["after_gc"]))
                                                          for cycle in simulation.cycles))
    return next((f"{name}: {real} on the JVM, {ours} in gcsim" for name, (real, ours) in pairs.items() if real != ours),
                None)


def compare(recording: Recording, simulation: Simulation) -> Verdict:
    simulation = replace(simulation, collections=g1_log.with_ages_and_regions(simulation))
    cells = list(map(different_cell, repeatable_rows(recording), simulation.collections))
    exact_rows = next((index for index, cell in enumerate(cells) if cell), len(cells))
    return Verdict(recording, first_difference(recording, simulation), exact_rows)


def simulate(tools: Tools, case: Case) -> Simulation:
    if not instant_cycles.are_asked_for(case.flags):
        return tools.simulate(case.trace, case.jdk, case.flags)
    with tempfile.TemporaryDirectory() as folder:
        waiting = Path(folder, "trace.gctrace")
        waiting.write_bytes(events_for_gcsim(case))
        return tools.simulate(waiting, case.jdk, case.flags, **scenario_keys(case))


def events_for_gcsim(case: Case) -> bytes:
    if instant_cycles.are_asked_for(case.flags):
        return instant_cycles.with_waits(read_trace(case.trace)).encode()
    return case.trace.read_bytes()


def scenario_keys(case: Case) -> Json:
    costs = {"costs": instant_cycles.COSTS} if instant_cycles.are_asked_for(case.flags) else {}
    return {**costs, **({"tables": ["collections", "cycles", "ages", "regions"]} if is_g1(case.flags) else {})}


def record_repeatedly(tools: Tools, case: Case, count: int) -> Recording:
    recordings = [record(tools, case.trace, case.jdk, case.flags, run) for run in range(count)]
    if any(repeatable_rows(other) != repeatable_rows(recordings[0]) for other in recordings):
        raise NotRecorded("the JVM does not repeat itself")
    return recordings[0]


def judge(tools: Tools, case: Case, recording: Optional[Recording] = None) -> Verdict:
    """A difference counts once further real runs have repeated the first; otherwise it raises NotRecorded."""
    recording = recording or record(tools, case.trace, case.jdk, case.flags)
    try:
        verdict = compare(recording, simulate(tools, case))
    except SimulationFailed as error:
        return Verdict(recording, str(error))
    if verdict.difference:
        others = [record(tools, case.trace, case.jdk, case.flags, run) for run in range(1, RUNS_TO_TRUST)]
        runs = [repeatable_rows(run) for run in [recording, *others]]
        agreed = what_repeats(runs)
        if any(len(rows) != len(agreed) for rows in runs) and verdict.exact_rows >= len(agreed):
            raise NotRecorded("the JVM does not repeat itself")
    return verdict


def store(case: Case, rows: list[Row], folder: Path) -> None:
    """In the form of tests/goldens."""
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["zstd", "-q", "-f", "-12", "-o", folder / "trace.gctrace.zst"], input=events_for_gcsim(case),
                   check=True)
    scenario = {"jdk": case.jdk, "flags": case.flags, "workload": {"trace": "trace.gctrace.zst"}, **scenario_keys(case)}
    (folder / "scenario.json").write_text(json.dumps(scenario, indent=2) + "\n")
    with (folder / "expected.csv").open("w", newline="") as out:
        writer = csv.DictWriter(out, list(rows[0]) if is_g1(case.flags) else COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def keep(case: Case, recording: Recording, folder: Path) -> None:
    """Stores it with all that `judge_kept` needs, and the JVM's log."""
    store(case, repeatable_rows(recording), folder)
    (folder / "jvm-gc.log").write_text(recording.log)
    (folder / "recording.json").write_text(json.dumps(asdict(replace(recording, log=""))))


def judge_kept(tools: Tools, folder: Path) -> Verdict:
    """Runs gcsim alone."""
    fields = json.loads((folder / "recording.json").read_text())
    recording = replace(Recording(**fields), cycles=[Cycle(**cycle) for cycle in fields["cycles"]])
    try:
        return compare(recording, tools.run(folder / "scenario.json"))
    except SimulationFailed as error:
        return Verdict(recording, str(error))


def load(folder: Path) -> tuple[Case, list[Row]]:
    scenario = json.loads((folder / "scenario.json").read_text())
    case = Case((folder / scenario["workload"]["trace"]).resolve(), scenario["jdk"], scenario["flags"])
    return case, read_table(folder / "expected.csv")
