"""Cuts a JVM's GC log, classic or unified, into collections."""

import re
from dataclasses import dataclass
from typing import Iterator, Optional

Picture = dict[str, int]
Fragment = tuple[Picture, str]

PAUSE_BEGINS = re.compile("Heap [bB]efore GC")
PAUSE_ENDS = re.compile("Heap [aA]fter GC")
KINDS = ["Soft", "Weak", "Final", "Phantom"]
TLAB_COLUMNS = ["tlab_threads", "tlab_refills", "tlab_slow_allocs", "tlab_gc_waste_bytes", "tlab_slow_waste_bytes",
                "tlab_fast_waste_bytes"]
TLAB_TOTALS = re.compile(r"TLAB totals: thrds: (\d+) +refills: (\d+) .*?slow allocs: (\d+) .*? gc: (\d+)B .*? "
                         r"slow: (\d+)B max: \d+B(?: fast: (\d+)B)?")


@dataclass
class Collection:
    full: bool
    before: Picture
    after: Picture
    text: str


def text_of(fragments: list[Fragment]) -> str:
    return "".join(text for _, text in fragments)


def allocating_thread(text: str) -> Optional[str]:
    """The address in a thread's line of TLAB statistics. The unified log lists idle threads too."""
    line = re.search(r"TLAB: gc thread: (\w+) .* slow allocs: (\d+) .* refills: (\d+) ", text)
    return line[1] if line and (line[2], line[3]) != ("0", "0") else None


class LogFormat:
    """Here a pause is what lies between the heap's two printouts. It holds one collection or two."""

    PROMOTION_FAILED: re.Pattern[str]

    def old_used_at_initial_mark(self, picture: Picture, text: str) -> Optional[int]:
        """None unless the fragment is that of a CMS cycle's initial mark."""
        raise NotImplementedError

    def old_step(self, pause: list[Fragment]) -> Optional[int]:
        """Where a full collection begins that follows a young one."""
        raise NotImplementedError

    def is_full(self, lead: str, text: str) -> bool:
        """`lead` is the log since the pause before."""
        raise NotImplementedError

    def discovered(self, kind: str, text: str) -> Optional[int]:
        raise NotImplementedError

    def collections(self, lead: str, pause: list[Fragment]) -> Iterator[Collection]:
        """A young one that was refused processes no references, and is left out."""
        split = self.old_step(pause)
        for start, end in [(0, len(pause))] if split is None else [(0, split), (split, len(pause))]:
            text = text_of(pause[start:end])
            if self.discovered("Soft", text) is not None:
                after = pause[min(end, len(pause) - 1)][0]
                yield Collection(start > 0 or self.is_full(lead, text), pause[start][0], after, text)


class Classic(LogFormat):
    PROMOTION_FAILED = re.compile("promotion failed|--")

    def old_used_at_initial_mark(self, picture: Picture, text: str) -> Optional[int]:
        mark = re.search(r"CMS-initial-mark: (\d+)K\(\d+K\)", text)
        return int(mark[1]) * 1024 if mark else None

    def old_step(self, pause: list[Fragment]) -> Optional[int]:
        return next((i for i, (_, text) in enumerate(pause) if text in ("[Tenured", "[CMS")), None)

    def is_full(self, lead: str, text: str) -> bool:
        return "Full GC" in text

    def discovered(self, kind: str, text: str) -> Optional[int]:
        # JDK 7 counts cleaners after the phantom references.
        counts = re.search(rf"\[{kind}Reference((?:, \d+ refs)+)", text)
        return sum(map(int, re.findall(r"\d+", counts[1]))) if counts else None


class Unified(LogFormat):
    PROMOTION_FAILED = re.compile("Promotion failed")
    # The line that ends a collection goes on to give sizes.
    STARTS = re.compile(r"Pause (Young|Full) \([^\v]*\)\v")

    def old_used_at_initial_mark(self, picture: Picture, text: str) -> Optional[int]:
        return picture["old"] if text.endswith("Pause Initial Mark\v") else None

    def old_step(self, pause: list[Fragment]) -> Optional[int]:
        starts = [i for i, (_, text) in enumerate(pause) if self.STARTS.search(text)]
        return starts[1] if len(starts) > 1 else None

    def is_full(self, lead: str, text: str) -> bool:
        # Some JVMs name the collection before they print the heap, and others after.
        return bool(self.STARTS.findall(lead + text)[-1] == "Full")

    def discovered(self, kind: str, text: str) -> Optional[int]:
        count = re.search(rf" {kind}Reference(?::\vGC\(\d+\))? +Discovered: (\d+)", text)
        return int(count[1]) if count else None


LOG_FORMATS = {"classic": Classic(), "unified": Unified()}
