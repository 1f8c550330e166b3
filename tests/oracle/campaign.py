"""The differential campaign: random programs, under random flags, on each JDK."""

import collections
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Callable, Iterable, Iterator, Optional

import instant_cycles
from cases import Case, Verdict, judge, judge_kept, keep, load, record_repeatedly
from random_flags import has, random_flags, random_g1_flags, random_layout, random_pairing
from random_program import MB, Program
from record import NotRecorded, Recording
from tools import Row, Tools

CASES_PER_PROGRAM = 8
G1_SHARE = 0.2
# Flags and programs can only make these unlikely.
SHOWS: dict[str, Callable[[Row], bool]] = {
    "failures": lambda row: row["promotion_failed"] == "1" or row["cause"] == "G1 Compaction Pause",
    "cycles": lambda row: row["step"] == "concurrent_start",
}


@dataclass
class Plan:
    seed: str
    jdks: list[int]
    pairings: list[str]
    without: list[str]  # Features that G1's cases leave out.
    out: Path  # For the cases that differ.
    keep: Optional[Path]  # For all.


@dataclass
class Tally:
    exact: collections.Counter[str] = field(default_factory=collections.Counter)
    layouts: collections.Counter[str] = field(default_factory=collections.Counter)
    reached: collections.Counter[str] = field(default_factory=collections.Counter)
    not_recorded: collections.Counter[str] = field(default_factory=collections.Counter)
    exact_at_first: collections.Counter[str] = field(default_factory=collections.Counter)
    different: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.exact += other.exact
        self.layouts += other.layouts
        self.reached += other.reached
        self.not_recorded += other.not_recorded
        self.exact_at_first += other.exact_at_first
        self.different += other.different

    def count(self, verdict: Verdict, group: str, folder: Path) -> None:
        rows, recording = verdict.compared, verdict.recording
        if verdict.difference:
            late = any(row.get("step") == "prepare_mixed" for row in rows[:verdict.exact_rows + 1])
            self.exact_at_first[group] += late
            self.different.append(f"{folder}: {verdict.difference}{' (exact until Prepare Mixed)' if late else ''}")
            return
        self.exact[group] += 1
        self.reached.update({
            **collections.Counter(f"{row['kind']} collections" for row in rows),
            "promotion or evacuation failures": sum(row["promotion_failed"] == "1" for row in rows),
            "OutOfMemoryErrors": 0 if recording.ends_at_cycle else recording.facts["out_of_memory"],
            "cases that end where a CMS cycle starts": int(recording.ends_at_cycle),
            "whole CMS cycles": len(recording.cycles) if recording.cycles_repeat else 0,
            "G1 cycles": sum(row.get("step") == "concurrent_start" for row in rows),
            "collections that leave humongous regions": sum("humongous" in row.get("regions", "") for row in rows),
        })


def is_for_g1(plan: Plan, number: int) -> bool:
    """G1's programs are its own, as they aim at the edges of its regions."""
    others = any(has(jdk, name) for jdk in plan.jdks for name in plan.pairings if name != "g1")
    possible = "g1" in plan.pairings and any(has(jdk, "g1") for jdk in plan.jdks)
    return possible and (not others or random.Random(f"{plan.seed}/{number}/g1").random() < G1_SHARE)


def draw_cases(plan: Plan, number: int, trace: Path) -> Iterator[tuple[Case, str, str]]:
    """Writes a program. Each case comes with the names of its pairing and its layout."""
    draw = random.Random(f"{plan.seed}/{number}")
    live_mb = draw.choice((2, 4, 8, 12))
    g1 = is_for_g1(plan, number)
    region_mb = draw.choice((1, 1, 1, 1, 1, 2, 2, 4)) if g1 else 0
    without = plan.without if g1 else []
    trace.write_text(Program(f"{plan.seed}/{number}/program", live_mb * MB, region_mb, without).text())
    pairings = [name for name in plan.pairings if (name == "g1") == g1]
    jdks = [jdk for jdk in plan.jdks if any(has(jdk, pairing) for pairing in pairings)]
    for _ in range(CASES_PER_PROGRAM):
        jdk = draw.choice(jdks)
        pairing, layout = random_pairing(draw, jdk, pairings), random_layout(draw, jdk)
        flags = (random_g1_flags(draw, jdk, layout, live_mb, region_mb, without) if g1
                 else random_flags(draw, jdk, pairing, layout, live_mb))
        program = instant_cycles.without_finalizers(trace) if pairing == "cms-cycles" else trace
        yield Case(program, jdk, flags), pairing, layout


def refuse_features(recording: Recording, features: list[str]) -> None:
    for name in features:
        if name in SHOWS and any(map(SHOWS[name], recording.rows)):
            raise NotRecorded(f"it has {name} all the same")


def try_program(tools: Tools, plan: Plan, number: int) -> Tally:
    tally = Tally()
    with tempfile.TemporaryDirectory() as scratch:
        for index, (case, pairing, layout) in enumerate(draw_cases(plan, number, Path(scratch, "trace.gctrace"))):
            try:
                recording = record_repeatedly(tools, case, 2 if plan.keep else 1)
                refuse_features(recording, plan.without if pairing == "g1" else [])
                verdict = judge(tools, case, recording)
            except NotRecorded as reason:
                tally.not_recorded[str(reason)] += 1
                continue
            folder = (plan.keep or plan.out) / f"{pairing}-jdk{case.jdk}-{plan.seed}-{number}-{index}"
            if plan.keep or verdict.difference:
                keep(case, recording, folder)
            tally.count(verdict, f"{pairing}, JDK {case.jdk}", folder)
            tally.layouts[f"{layout}, JDK {case.jdk}"] += not verdict.difference
    return tally


def try_kept(tools: Tools, folder: Path) -> Tally:
    tally = Tally()
    tally.count(judge_kept(tools, folder), f"JDK {load(folder)[0].jdk}", folder)
    return tally


def report(title: str, tallies: Iterable[Tally]) -> bool:
    total = Tally()
    for tally in tallies:
        total.add(tally)
        for difference in tally.different:
            print(difference, flush=True)
    print(f"{title}: {total.exact.total()} cases exact, {len(total.different)} different, "
          f"{total.not_recorded.total()} not recorded.")
    for heading, counts in (("Exact", total.exact), ("Their layouts", total.layouts),
                            ("Compared in those", total.reached),
                            ("Different, but exact until the first Prepare Mixed pause", total.exact_at_first),
                            ("Not recorded", total.not_recorded)):
        if counts:
            print(f"{heading}:", *(f"{count:8} {name}" for name, count in sorted(counts.items())), sep="\n")
    return not total.different


def run(tools: Tools, plan: Plan, cases: int, jobs: int) -> bool:
    with ProcessPoolExecutor(jobs) as pool:
        programs = range(-(-cases // CASES_PER_PROGRAM))
        return report(f"Seed {plan.seed}", pool.map(partial(try_program, tools, plan), programs))


def run_again(tools: Tools, folders: list[Path], jobs: int) -> bool:
    """Compares gcsim with the cases that a campaign kept in or below those folders."""
    kept = sorted(path.parent for folder in folders for path in folder.rglob("recording.json"))
    if not kept:
        raise NotRecorded("no campaign has kept a case there")
    with ProcessPoolExecutor(jobs) as pool:
        return report("Kept", pool.map(partial(try_kept, tools), kept))
