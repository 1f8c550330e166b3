"""Replays a trace on a real JVM, and turns what the replayer saw into the rows of collections.csv."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

import g1_log
import instant_cycles
from log_formats import (KINDS, LOG_FORMATS, PAUSE_BEGINS, PAUSE_ENDS, TLAB_COLUMNS, TLAB_TOTALS, Collection, Fragment,
                         LogFormat, allocating_thread, text_of)
from tools import Row, Tools, is_g1

CAPACITIES = ["eden_capacity_bytes", "survivor_capacity_bytes", "old_capacity_bytes"]
STATE = ["tenuring_threshold", "avg_promoted_bytes", "padded_avg_promoted_bytes"]
COLUMNS = ["gc", "kind", "promotion_failed", "eden_before_bytes", "survivor_after_bytes", "old_before_bytes",
           "old_after_bytes", "promoted_bytes", *STATE, *TLAB_COLUMNS, *(f"{k.lower()}_discovered" for k in KINDS),
           *CAPACITIES]
PICTURE = ["eden", "survivor", "old", *STATE, *CAPACITIES]

JDKS = (7, 8, 11, 17, 21, 25)  # Those that the replayer has a probe for.
# What each pause adds to the soft references' clock, in turn. No cell that is kept may depend on it.
PAUSES_MS = [3, 0, 20]
TIMEOUT_SECONDS = 300


class NotRecorded(Exception):
    """The JVM gave nothing that a simulator could be held to. The message is the reason."""


@dataclass
class Cycle:
    after_gc: int
    old_used_bytes: int


@dataclass
class Recording:
    rows: list[Row] = field(default_factory=list)
    cycles: list[Cycle] = field(default_factory=list)
    facts: dict[str, int] = field(default_factory=dict)
    log: str = ""
    cycles_repeat: bool = False
    addresses: list[str] = field(default_factory=list)  # Lines of an object's id and its offset in the heap.

    @property
    def ends_at_cycle(self) -> bool:
        """What follows the start of a concurrent cycle usually depends on the clock."""
        return bool(self.cycles) and not self.cycles_repeat

    def counts_cycle_after(self, gc: int) -> bool:
        """The CMS thread may or may not start one while the JVM starts, or an OutOfMemoryError ends the program."""
        return gc > 1 and (gc < len(self.rows) or not self.facts["out_of_memory"])


def record(tools: Tools, trace: Path, jdk: int, flags: list[str], run: int = 0, paced: bool = False,
           listed_pause: int = 0) -> Recording:
    """Runs differ in what is in neither the trace nor the flags: pause lengths and the JVM's own objects."""
    pause = "paced" if paced else str(PAUSES_MS[run % len(PAUSES_MS)])
    noise = "-Dnoise=" + "x" * (1 + 701 * (run % 3))
    command = [str(tools.replayer), str(jdk), str(tools.jdks[jdk]), str(trace), pause, str(listed_pause), noise, *flags]
    try:
        done = subprocess.run(command, cwd=trace.parent, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise NotRecorded("the JVM did not finish") from error
    if done.returncode < 0:
        raise NotRecorded("the JVM crashed")
    if done.returncode > 0:
        raise NotRecorded(done.stderr.strip().split("\n")[-1])
    recording = read_probe(done.stdout, check_threads=not paced)
    recording.cycles_repeat = instant_cycles.are_asked_for(flags)
    recording.cycles = [cycle for cycle in recording.cycles if recording.counts_cycle_after(cycle.after_gc)]
    if not is_g1(flags):
        blank_prologue(recording.rows)
    return recording


def read_probe(output: str, check_threads: bool) -> Recording:
    recording = Recording()
    threads = set()
    fragments: list[Fragment] = []
    for line in output.split("\n"):
        if line.startswith("I "):
            recording.facts = {name: int(value) for name, value in (item.split("=") for item in line.split()[1:])}
        elif line.startswith("T "):
            threads.add(line[2:])
        elif line.startswith("L "):
            log_format = line[2:]
        elif line.startswith("A "):
            recording.addresses.append(line[2:])
        elif line.startswith("P "):
            numbers, text = line[2:].split("|", 1)
            fragments.append((dict(zip(PICTURE, map(int, numbers.split()))), text))
            if check_threads and (thread := allocating_thread(text)) and thread not in threads:
                raise NotRecorded("one of the JVM's own threads allocated")
    recording.log = text_of(fragments).replace("\v", "\n")
    if log_format == "g1":
        recording.rows = g1_log.rows_of(recording.log)
    else:
        add_pauses(recording, LOG_FORMATS[log_format], fragments)
    return recording


def add_pauses(recording: Recording, log_format: LogFormat, fragments: list[Fragment]) -> None:
    # A pause that held only a refused young collection has no row, so it counts as part of the next one's lead.
    lead_start = 0
    start: Optional[int] = None
    for index, (picture, text) in enumerate(fragments):
        if (old_used := log_format.old_used_at_initial_mark(picture, text)) is not None:
            recording.cycles.append(Cycle(len(recording.rows), old_used))
        if PAUSE_BEGINS.search(text):
            start = index
        elif start is not None and PAUSE_ENDS.search(text):
            lead, pause = text_of(fragments[lead_start:start]), fragments[start:index + 1]
            start = None
            if rows := [row_of(log_format, collection) for collection in log_format.collections(lead, pause)]:
                add_rows(recording, rows, lead + text_of(pause))
                lead_start = index + 1


def add_rows(recording: Recording, rows: list[Row], text: str) -> None:
    if totals := TLAB_TOTALS.search(text):
        rows[0].update(zip(TLAB_COLUMNS, totals.groups("0")))
    for row in rows:
        recording.rows.append({"gc": str(len(recording.rows) + 1), **row})


def row_of(log_format: LogFormat, collection: Collection) -> Row:
    before, after = collection.before, collection.after
    row: dict[str, object] = {
        "kind": "full" if collection.full else "young",
        "promotion_failed": int(bool(log_format.PROMOTION_FAILED.search(collection.text))),
        "eden_before_bytes": before["eden"],
        "survivor_after_bytes": after["survivor"],
        "old_before_bytes": before["old"],
        "old_after_bytes": after["old"],
        "promoted_bytes": None if collection.full else after["old"] - before["old"],
        **{name: after[name] for name in STATE + CAPACITIES},
        **dict.fromkeys(TLAB_COLUMNS, 0),
        **{f"{kind.lower()}_discovered": log_format.discovered(kind, collection.text) for kind in KINDS},
    }
    return {name: "" if value is None else str(value) for name, value in row.items()}


def blank_prologue(rows: list[Row]) -> None:
    """Until the first full collection has ended, the real heap holds the JVM's own objects beside their stand-in."""
    for row in rows:
        kept = ["gc", "kind"] + (["old_after_bytes", *CAPACITIES] if row["kind"] == "full" else [])
        row.update({name: "" for name in COLUMNS if name not in kept})
        if row["kind"] == "full":
            return


def what_repeats(runs: list[list[Row]]) -> list[Row]:
    """The rows up to the first on which the runs disagree."""
    rows = []
    for same_gc in zip(*runs):
        if any(row != same_gc[0] for row in same_gc):
            break
        rows.append(same_gc[0])
    return rows
