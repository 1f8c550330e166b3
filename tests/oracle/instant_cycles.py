"""Cycles that a real JVM repeats: the program waits after each pause until the cycle that it started has ended.

The replayer waits by itself. gcsim is made to by costs of 0, and by a `work 0` after each event that may pause.
"""

import re
from pathlib import Path

from tools import ALLOCATIONS, Json, is_g1

# Nothing puts the remark off, and no forecast of demand, which reads the clock, steers splitting or merging.
NO_ABORTABLE_PRECLEAN = "CMSScheduleRemarkEdenSizeThreshold=1g"
FLAGS = " ".join([NO_ABORTABLE_PRECLEAN, *(f"CMS{size}{step}SurplusPercent=0.0"
                                           for size in ("Small", "Large") for step in ("Coal", "Split"))])
# If a soft reference's own allocation leads to a cycle, the replayer stamps it after that and gcsim before. So no time
# may pass between a collection's reading of the clock and the remark's, either.
FREE_WORK = ["copying", "paging", "marking", "compacting", "cycle_pauses", "sweeping"]
COSTS: Json = {"factors": dict.fromkeys(FREE_WORK, 0), "steal_attempt": "0ns", "full_class": "0ns"}
WAIT = "work 0"
MAY_PAUSE = re.compile(rf"^({'|'.join(ALLOCATIONS)}|gc)\b.*", re.MULTILINE)


def are_asked_for(flags: list[str]) -> bool:
    return f"-XX:{NO_ABORTABLE_PRECLEAN}" in flags or is_g1(flags)


def without_finalizers(trace: Path) -> Path:
    """The finalizer thread would race with a cycle of CMS."""
    changed = trace.with_stem("no-finalizers")
    changed.write_text(trace.read_text().replace(" final ", " soft "))
    return changed


def with_waits(events: str) -> str:
    return MAY_PAUSE.sub(rf"\g<0>\n{WAIT}", events.replace(f"\n{WAIT}\n", "\n"))
