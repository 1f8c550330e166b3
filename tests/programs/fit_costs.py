"""Measures how far the default costs are off for each collector on the JDKs that check_pauses.py leaves out.

Usage: fit_costs.py GCSIM FOLDER, through `scripts/validate costs`. Multiply the factors in each collector's
descriptor, and the probe's times in sim/studies/calibrate/on_machine.cpp, by what it prints.
"""

import json
import statistics
import sys
from itertools import product
from pathlib import Path

from running import print_table, run
from programs import PROGRAMS
from timed_runs import Pauses, TimedProgram, read_pauses, timed_programs

RECORDED_ON = 21
REAL_RUNS = 2
CONTROLS = [(RECORDED_ON, "serial"), (RECORDED_ON, "parallel")]
# The programs do not run on JDK 7.
JVMS = [(8, "serial"), (8, "parallel"), (8, "cms"), (11, "serial"), (11, "parallel"), (11, "cms"),
        (17, "serial"), (17, "parallel"), (25, "serial"), (25, "parallel")]
SETTINGS = ["default", "large young"]


def real_pauses(program: TimedProgram, jdk: int, collector: str, setting: str, number: int) -> Pauses:
    return read_pauses(program.log(jdk, collector, setting, f"costs-{number}").read_text())


def run_for_real(programs: list[TimedProgram]) -> None:
    """The JVMs take turns, since a slow minute of the machine would pass for a property of one."""
    for number, program, setting, (jdk, collector) in product(range(REAL_RUNS), programs, SETTINGS, CONTROLS + JVMS):
        real_pauses(program, jdk, collector, setting, number)


def ratios(programs: list[TimedProgram], jdk: int, collector: str) -> list[float]:
    """Real over simulated, for a young pause and for a full one."""
    young, full = [], []
    for program in programs:
        (simulated,) = program.simulate(program.recording(RECORDED_ON), jdk, collector, SETTINGS, [{}])
        for (setting, ours), number in product(zip(SETTINGS, simulated), range(REAL_RUNS)):
            its = real_pauses(program, jdk, collector, setting, number)
            if its.full_count == ours.full_count:
                young.append(its.young / ours.young)
            if its.full_count and ours.full_count:
                full.append(its.full / its.full_count / (ours.full / ours.full_count))
    return [statistics.median(young), statistics.median(full)]


def probe(program: TimedProgram, jdk: int) -> list[str]:
    costs = program.folder / "machine.json"
    run(program.gcsim, "calibrate", "--java", program.jdks[jdk] / "bin/java", "-o", costs, "--overwrite")
    factors = json.loads(costs.read_text())["factors"]
    return [str(factors.get(group, 1)) for group in ("copying", "compacting")]


def main() -> None:
    programs = [each for each in timed_programs(Path(sys.argv[1]), Path(sys.argv[2])) if each.name in PROGRAMS]
    run_for_real(programs)
    # These few programs are off on JDK 21 too, and that is no property of another JDK. CMS copies as
    # Parallel does and compacts as Serial does.
    control = {collector: ratios(programs, jdk, collector) for jdk, collector in CONTROLS}
    control["cms"] = [control["parallel"][0], control["serial"][1]]
    rows = []
    for jdk, collector in JVMS:
        pairs = zip(ratios(programs, jdk, collector), control[collector])
        rows.append([str(jdk), collector, *(f"{its / usual:.2f}" for its, usual in pairs)])
    print_table(["JDK", "collector", "young", "full"], rows)
    print_table(["JDK", "the probe, young", "full"], [[str(jdk), *probe(programs[0], jdk)] for jdk in programs[0].jdks])


if __name__ == "__main__":
    main()
