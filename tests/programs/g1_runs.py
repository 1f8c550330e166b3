"""What one run of G1 did, from a real JVM's log or from gcsim's tables. Times are milliseconds."""

import json
import re
import statistics
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from g1_cases import Case
from running import read_table, run

COUNTS = ["young pauses", "mixed pauses", "full pauses", "cycles"]
MEASURES = [*COUNTS, "mean eden, MB", "total pause, ms"]
PAUSES = ["young", "mixed", "full", "remark", "cleanup"]

Factors = dict[str, float]


@dataclass
class G1Run:
    # Of each kind of pause, and of the phases `mark` and `rebuild` in the cycles that reached their cleanup.
    lengths: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    edens: list[float] = field(default_factory=list)  # In MB.
    parts: dict[str, float] = field(default_factory=dict)  # Of all young and mixed pauses. Only gcsim tells them.

    @property
    def evacuations(self) -> list[float]:
        return self.lengths["young"] + self.lengths["mixed"]

    @property
    def measures(self) -> dict[str, float]:
        """A cycle counts once it reaches its remark."""
        counts = [len(self.lengths[kind]) for kind in ("young", "mixed", "full", "remark")]
        total = sum(sum(self.lengths[kind]) for kind in PAUSES)
        return dict(zip(MEASURES, [*counts, statistics.mean(self.edens or [0]), total]))


def read_log(log: str) -> G1Run:
    """Shares no code with gcsim's reader."""
    region = int(re.findall(r"Heap Region Size: (\d+)M", log)[0])
    pauses = {(gc, "mixed" if "(Mixed)" in rest else kind.lower()): float(length)
              for gc, kind, rest, length in re.findall(r"GC\((\d+)\) Pause (\w+)(.*) ([\d.]+)ms", log)}
    result = G1Run(edens=[int(count) * region for gc, count in re.findall(r"GC\((\d+)\) Eden regions: (\d+)", log)
                          if (gc, "full") not in pauses])
    for (_, kind), length in pauses.items():
        result.lengths[kind].append(length)
    for gc, phase, time in re.findall(r"GC\((\d+)\) Concurrent (Mark(?= From Roots)|Rebuild).* ([\d.]+)ms", log):
        if (gc, "cleanup") in pauses:
            result.lengths[phase.lower()].append(float(time))
    return result


def simulate(case: Case, factors: Factors) -> G1Run:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        run(case.program.gcsim, "run", case.program.recording(case.jdk), *case.options, "--set",
            f"costs.factors={json.dumps(factors)}", "--set", 'tables=["collections", "pauses", "cycles"]',
            "--no-report", "-o", out)
        collections, pauses, cycles = (read_table(out / f"{name}.csv") for name in ("collections", "pauses", "cycles"))
    evacuations = [row for row in collections if row["kind"] != "full"]
    result = G1Run(edens=[int(row["eden_before_bytes"]) / 2 ** 20 for row in evacuations])
    # A full collection may share its stop with the young one before it.
    for row in [row for row in pauses if row["kind"] in ("remark", "cleanup")] + collections:
        result.lengths[row["kind"]].append(int(row["pause_ns"]) / 1e6)
    for phase in ("mark", "rebuild"):
        result.lengths[phase] = [int(row[f"{phase}_ns"]) / 1e6 for row in cycles if row["outcome"] == "completed"]
    whole, merging, evacuating, cards, paging = (sum(int(row[f"{part}_ns"]) for row in evacuations) / 1e6 for part in
                                                 ("pause", "merging", "evacuating", "card_scanning", "paging"))
    result.parts = {"young_fixed": whole - merging - evacuating, "copying": merging + evacuating - cards - paging,
                    "cards": cards, "paging": paging}
    return result
