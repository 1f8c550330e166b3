"""CMS cycles that a real JVM repeats: the program waits after each pause until the CMS thread has gone back to sleep.

The replayer waits by itself. gcsim is made to by costs of 0, and by a `work 0` after each event that may pause.
"""

import re
import tempfile
from pathlib import Path

from tools import ALLOCATIONS, Simulation, Tools

# Nothing puts the remark off, and no forecast of demand, which reads the clock, steers splitting or merging.
NO_ABORTABLE_PRECLEAN = "CMSScheduleRemarkEdenSizeThreshold=1g"
FLAGS = " ".join([NO_ABORTABLE_PRECLEAN, *(f"CMS{size}{step}SurplusPercent=0.0"
                                           for size in ("Small", "Large") for step in ("Coal", "Split"))])
# If a soft reference's own allocation leads to a cycle, the replayer stamps it after that and gcsim before. So no time
# may pass between a collection's reading of the clock and the remark's, either.
FREE_WORK = ["copying", "paging", "marking", "compacting", "cycle_pauses", "sweeping"]
MAY_PAUSE = re.compile(rf"^({'|'.join(ALLOCATIONS)}|gc)\b.*", re.MULTILINE)


def are_asked_for(flags: list[str]) -> bool:
    return f"-XX:{NO_ABORTABLE_PRECLEAN}" in flags


def without_finalizers(trace: Path) -> Path:
    """The finalizer thread would race with the cycle."""
    changed = trace.with_stem("no-finalizers")
    changed.write_text(trace.read_text().replace(" final ", " soft "))
    return changed


def simulate(tools: Tools, trace: Path, jdk: int, flags: list[str]) -> Simulation:
    with tempfile.TemporaryDirectory() as folder:
        waiting = Path(folder, "trace.gctrace")
        waiting.write_text(re.sub(MAY_PAUSE, r"\g<0>\nwork 0", trace.read_text()))
        costs = {"factors": dict.fromkeys(FREE_WORK, 0), "steal_attempt": "0ns"}
        return tools.simulate(waiting, jdk, flags, costs=costs)
