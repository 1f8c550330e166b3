"""Makes a case that differs smaller, for as long as it still differs."""

import tempfile
import time
from pathlib import Path
from typing import Callable, Optional

import instant_cycles
from cases import Case, Verdict, judge, load, store
from random_flags import G1_BY_JDK, PAIRINGS
from record import NotRecorded
from tools import ALLOCATIONS, TABLE, Tools, read_trace, table

PAIRING_FLAGS = {"-XX:" + flag for flags in [*PAIRINGS.values(), *G1_BY_JDK.values()] for flag in flags.split()}
# The fields of each event that name objects.
OBJECT_FIELDS = {**dict.fromkeys([*ALLOCATIONS, "hold", "drop", "get", "clear", "jniweak"], [1]),
                 "ref": [1, 3], "store": [1, 3]}


def without(lines: list[str], gone: set[str]) -> list[str]:
    """Leaves out the objects, the references to them, and all that names either."""
    gone, kept = set(gone), []
    for line in lines:
        fields = line.split()
        named = [fields[index] for index in OBJECT_FIELDS.get(fields[0], [])]
        if gone.isdisjoint(named):
            kept.append(line)
        elif fields[0] == "ref":
            gone.add(fields[1])
    return kept


class Shrinker:
    def __init__(self, tools: Tools, case: Case, scratch: Path, seconds: float) -> None:
        self.tools = tools
        self.case = Case(scratch / "trace.gctrace", case.jdk, case.flags)
        self.lines = [line for line in read_trace(case.trace).splitlines() if line != instant_cycles.WAIT]
        table_made = self.lines.index(table(TABLE)) if table(TABLE) in self.lines else 0
        self.prologue_length = self.lines.index("gc", table_made) + 1
        self.deadline = time.monotonic() + seconds
        self.verdict: Optional[Verdict] = None

    def adopt_if_different(self, lines: list[str], flags: list[str]) -> bool:
        self.case.trace.write_text("\n".join(lines) + "\n")
        try:
            verdict = judge(self.tools, Case(self.case.trace, self.case.jdk, flags))
        except NotRecorded:
            return False
        # Leaving an object out can leave the trace naming one that is dead, which gcsim then refuses.
        if not verdict.difference or "status 2" in verdict.difference:
            return False
        self.lines, self.case.flags, self.verdict = lines, flags, verdict
        return True

    def cut_the_end(self) -> None:
        too_short = self.prologue_length
        while len(self.lines) - too_short > len(self.lines) // 50 + 1:
            length = (too_short + len(self.lines)) // 2
            if not self.adopt_if_different(self.lines[:length], self.case.flags):
                too_short = length

    def drop_flags(self) -> None:
        for flag in [flag for flag in self.case.flags if flag.startswith("-XX:") and flag not in PAIRING_FLAGS]:
            self.adopt_if_different(self.lines, [other for other in self.case.flags if other != flag])

    def drop_in_chunks(self, items: list[str], leave_out: Callable[[set[str]], list[str]], share: float) -> None:
        """Tries ever smaller chunks, for that share of the time that is left."""
        deadline = time.monotonic() + share * (self.deadline - time.monotonic())
        width = len(items)
        while width > 0:
            for start in reversed(range(0, len(items), width)):
                if time.monotonic() > deadline:
                    return
                if self.adopt_if_different(leave_out(set(items[start:start + width])), self.case.flags):
                    del items[start:start + width]
            width //= 2

    def drop_objects(self) -> None:
        ids = [line.split()[1] for line in self.lines[self.prologue_length:] if line.startswith(ALLOCATIONS)]
        self.drop_in_chunks(ids, lambda gone: without(self.lines, gone), 0.8)

    def drop_other_events(self) -> None:
        """Each `drop` stays: a second held object would let the order of roots, which no trace gives, decide."""
        start = self.prologue_length
        others = list(dict.fromkeys(line for line in self.lines[start:]
                                    if not line.startswith((*ALLOCATIONS, "hold", "drop"))))
        self.drop_in_chunks(others, lambda gone: [line for index, line in enumerate(self.lines)
                                                  if index < start or line not in gone], 1)


def run(tools: Tools, folder: Path, out: Path, seconds: float) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        shrinker = Shrinker(tools, load(folder)[0], Path(scratch), seconds)
        if shrinker.adopt_if_different(shrinker.lines, shrinker.case.flags):
            shrinker.cut_the_end()
            shrinker.drop_flags()
            shrinker.drop_objects()
            shrinker.drop_other_events()
        if shrinker.verdict is None:
            print(f"{folder}: gcsim equals the JVM, so there is nothing to shrink")
            return False
        shrinker.case.trace.write_text("\n".join(shrinker.lines) + "\n")
        store(shrinker.case, shrinker.verdict.compared, out)
        print(f"{out}: {len(shrinker.lines)} lines; {shrinker.verdict.difference}")
        return True
