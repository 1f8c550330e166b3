"""Replays a trace on a real JVM, and turns what the replayer saw into the rows of collections.csv."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

import instant_cycles
from tools import Row, Tools

TLAB_COLUMNS = ["tlab_threads", "tlab_refills", "tlab_slow_allocs", "tlab_gc_waste_bytes", "tlab_slow_waste_bytes",
                "tlab_fast_waste_bytes"]
CAPACITIES = ["eden_capacity_bytes", "survivor_capacity_bytes", "old_capacity_bytes"]
STATE = ["tenuring_threshold", "avg_promoted_bytes", "padded_avg_promoted_bytes"]
KINDS = ["Soft", "Weak", "Final", "Phantom"]
COLUMNS = ["gc", "kind", "promotion_failed", "eden_before_bytes", "survivor_after_bytes", "old_before_bytes",
           "old_after_bytes", "promoted_bytes", *STATE, *TLAB_COLUMNS, *(f"{k.lower()}_discovered" for k in KINDS),
           *CAPACITIES]
PICTURE = ["eden", "survivor", "old", *STATE, *CAPACITIES]

TLAB_TOTALS = re.compile(r"TLAB totals: thrds: (\d+) +refills: (\d+) .*slow allocs: (\d+) .* gc: (\d+)B .* "
                         r"slow: (\d+)B .* fast: (\d+)B")
INITIAL_MARK = re.compile(r"CMS-initial-mark: (\d+)K\((\d+)K\)")
DURATION = re.compile(r", (\d+\.\d{7}) secs\]")
JNI_WEAK_DURATION = re.compile("JNI Weak Reference" + DURATION.pattern)
OLD_STEPS = ("[Tenured", "[CMS")
# What each pause adds to the soft references' clock, in turn. No cell that is kept may depend on it.
PAUSES_MS = [3, 0, 20]
TIMEOUT_SECONDS = 300

Picture = dict[str, int]
Fragment = tuple[Picture, str]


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
    pause_seconds: list[tuple[str, float]] = field(default_factory=list)  # With the kind of the pause's last row.
    facts: dict[str, int] = field(default_factory=dict)
    log: str = ""
    cycles_repeat: bool = False

    @property
    def ends_at_cycle(self) -> bool:
        """What follows the start of a concurrent cycle usually depends on the clock."""
        return bool(self.cycles) and not self.cycles_repeat

    def counts_cycle_after(self, gc: int) -> bool:
        """The CMS thread may or may not start one while an OutOfMemoryError ends the program."""
        return gc < len(self.rows) or not self.facts["out_of_memory"]


def record(tools: Tools, trace: Path, jdk: int, flags: list[str], run: int = 0, paced: bool = False) -> Recording:
    """Runs differ in what is in neither the trace nor the flags: pause lengths and the JVM's own objects."""
    pause = "paced" if paced else str(PAUSES_MS[run % len(PAUSES_MS)])
    noise = "-Dnoise=" + "x" * (1 + 701 * (run % 3))
    command = [str(tools.replayer), str(tools.jdks[jdk]), str(trace), pause, noise, *flags]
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
    blank_prologue(recording.rows)
    return recording


def read_probe(output: str, check_threads: bool) -> Recording:
    recording = Recording()
    threads = set()
    pause: Optional[list[Fragment]] = None
    log = []
    for line in output.split("\n"):
        if line.startswith("I "):
            recording.facts = {name: int(value) for name, value in (item.split("=") for item in line.split()[1:])}
        elif line.startswith("T "):
            threads.add(line[2:])
        elif line.startswith("P "):
            numbers, text = line[2:].split("|", 1)
            log.append(text)
            if check_threads and text.startswith("TLAB: gc thread:") and text.split()[3] not in threads:
                raise NotRecorded("one of the JVM's own threads allocated")
            if mark := INITIAL_MARK.search(text):
                recording.cycles.append(Cycle(len(recording.rows), int(mark[1]) * 1024))
            if "Heap before GC" in text:
                pause = []
            if pause is not None:
                pause.append((dict(zip(PICTURE, map(int, numbers.split()))), text))
                if "Heap after GC" in text:
                    add_pause(recording, pause)
                    pause = None
    recording.log = "".join(log).replace("\v", "\n")
    return recording


def add_pause(recording: Recording, fragments: list[Fragment]) -> None:
    """A pause holds one collection or two; a young one that was refused has no row."""
    first, last = fragments[0][0], fragments[-1][0]
    split = next((i for i, (_, text) in enumerate(fragments) if text in OLD_STEPS), None)
    if split is None:
        parts = [(fragments, first, last)]
    else:
        middle = fragments[split][0]
        parts = [(fragments[:split], first, middle), (fragments[split:], middle, last)]
    rows = [row for part in parts if (row := row_of(*part))]
    if not rows:
        return
    text = "".join(text for _, text in fragments)
    if totals := TLAB_TOTALS.search(text):
        rows[0].update(zip(TLAB_COLUMNS, totals.groups()))
    # The replayer keeps weak handles of its own, to objects that the trace will name again.
    seconds = max(map(float, DURATION.findall(text))) - sum(map(float, JNI_WEAK_DURATION.findall(text)))
    recording.pause_seconds.append((rows[-1]["kind"], seconds))
    for row in rows:
        recording.rows.append({"gc": str(len(recording.rows) + 1), **row})


def row_of(fragments: list[Fragment], before: Picture, after: Picture) -> Optional[Row]:
    text = "".join(text for _, text in fragments)
    if "[SoftReference" not in text:
        return None
    full = fragments[0][1] in OLD_STEPS or "Full GC" in text
    row: dict[str, object] = {
        "kind": "full" if full else "young",
        "promotion_failed": int("promotion failed" in text or "--" in text),
        "eden_before_bytes": before["eden"],
        "survivor_after_bytes": after["survivor"],
        "old_before_bytes": before["old"],
        "old_after_bytes": after["old"],
        "promoted_bytes": "" if full else after["old"] - before["old"],
        **{name: after[name] for name in STATE + CAPACITIES},
        **dict.fromkeys(TLAB_COLUMNS, 0),
    }
    for kind in KINDS:
        # JDK 7 counts cleaners after the phantom references.
        counts = re.search(rf"\[{kind}Reference((?:, \d+ refs)+)", text)
        row[f"{kind.lower()}_discovered"] = sum(map(int, re.findall(r"\d+", counts[1]))) if counts else ""
    return {name: str(value) for name, value in row.items()}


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
