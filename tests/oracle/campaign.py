"""The differential campaign: random programs, under random flags, on each JDK."""

import collections
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import instant_cycles
from cases import Case, judge, store
from random_flags import has, random_flags, random_layout, random_pairing
from random_program import MB, Program
from record import NotRecorded
from tools import Tools

CASES_PER_PROGRAM = 8


@dataclass
class Tally:
    exact: collections.Counter[str] = field(default_factory=collections.Counter)
    layouts: collections.Counter[str] = field(default_factory=collections.Counter)
    reached: collections.Counter[str] = field(default_factory=collections.Counter)
    not_recorded: collections.Counter[str] = field(default_factory=collections.Counter)
    different: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.exact += other.exact
        self.layouts += other.layouts
        self.reached += other.reached
        self.not_recorded += other.not_recorded
        self.different += other.different


def try_program(tools: Tools, seed: str, jdks: list[int], pairings: list[str], out: Path, number: int) -> Tally:
    draw = random.Random(f"{seed}/{number}")
    live_mb = draw.choice((2, 4, 8, 12))
    tally = Tally()
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "trace.gctrace")
        trace.write_text(Program(f"{seed}/{number}/program", live_mb * MB).text())
        for index in range(CASES_PER_PROGRAM):
            jdk = draw.choice(jdks)
            pairing, layout = random_pairing(draw, jdk, pairings), random_layout(draw, jdk)
            flags = random_flags(draw, jdk, pairing, layout, live_mb)
            program = instant_cycles.without_finalizers(trace) if instant_cycles.are_asked_for(flags) else trace
            case = Case(program, jdk, flags)
            try:
                verdict = judge(tools, case)
            except NotRecorded as reason:
                tally.not_recorded[str(reason)] += 1
                continue
            rows = verdict.compared
            if verdict.difference:
                kept = out / f"{pairing}-jdk{jdk}-{seed}-{number}-{index}"
                store(case, rows, kept)
                (kept / "jvm-gc.log").write_text(verdict.recording.log)
                tally.different.append(f"{kept}: {verdict.difference}")
                continue
            tally.exact[f"{pairing}, JDK {jdk}"] += 1
            tally.layouts[f"{layout}, JDK {jdk}"] += 1
            tally.reached.update({
                "young collections": sum(row["kind"] == "young" for row in rows),
                "full collections": sum(row["kind"] == "full" for row in rows),
                "promotion failures": sum(row["promotion_failed"] == "1" for row in rows),
                "OutOfMemoryErrors": 0 if verdict.recording.ends_at_cycle else verdict.recording.facts["out_of_memory"],
                "cases that end where a CMS cycle starts": int(verdict.recording.ends_at_cycle),
                "whole CMS cycles": len(verdict.recording.cycles) if verdict.recording.cycles_repeat else 0,
            })
    return tally


def run(tools: Tools, seed: str, cases: int, jdks: list[int], pairings: list[str], out: Path, jobs: int) -> bool:
    jdks = [jdk for jdk in jdks if any(has(jdk, pairing) for pairing in pairings)]
    total = Tally()
    with ProcessPoolExecutor(jobs) as pool:
        programs = range(-(-cases // CASES_PER_PROGRAM))
        for tally in pool.map(partial(try_program, tools, seed, jdks, pairings, out), programs):
            total.add(tally)
            for difference in tally.different:
                print(difference, flush=True)
    print(f"Seed {seed}: {total.exact.total()} cases exact, {len(total.different)} different, "
          f"{total.not_recorded.total()} not recorded.")
    for title, counts in (("Exact", total.exact), ("Their layouts", total.layouts),
                          ("Compared in those", total.reached), ("Not recorded", total.not_recorded)):
        print(f"{title}:", *(f"{count:8} {name}" for name, count in sorted(counts.items())), sep="\n")
    return not total.different
