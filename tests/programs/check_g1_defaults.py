"""Holds G1 under its default flags against repeated real runs, with costs that were fitted to the other programs.

Usage: check_g1_defaults.py GCSIM FOLDER, through `scripts/validate g1-defaults`. It fails if a measure agrees in fewer
than nine cases of ten. Multiply the factors in G1's descriptor by the last table that it prints.

G1 sizes itself by the clock, so the machine must be quiet for the real runs. They come after the recordings.
"""

import json
import re
import statistics
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from running import Failed, print_table, read_table, run
from programs import Program, driven
from timed_runs import HEAPS, TimedProgram, timed_programs

JDKS = [17, 21, 25]
REAL_RUNS = 5
TOLERANCE = 0.2
COUNTS = ["young pauses", "mixed pauses", "full pauses", "cycles"]
MEASURES = [*COUNTS, "mean eden, MB", "total pause, ms"]

Measures = dict[str, float]
Factors = dict[str, float]


def tables(*arguments: int) -> Program:
    return lambda folder, _jdk: driven(folder, "Tables", [], *map(str, arguments))


SYNTHETIC = [("steady", tables(1000, 1200, 30, 0), 128), ("bursts", tables(1000, 200, 10, 40), 128)]


@dataclass
class Case:
    program: TimedProgram
    jdk: int
    least: float  # The heap's sizes, as multiples of the program's usual one.
    most: float
    goal: int
    real: list[Measures] = field(default_factory=list)
    factors: Factors = field(default_factory=dict)  # By one of its logs; none if that is too unlike the simulation.

    @property
    def options(self) -> list[str]:
        least, most = (2 * round(self.program.heap * share / 2) for share in (self.least, self.most))
        return [f"-Xms{least}m", f"-Xmx{most}m", f"-XX:MaxGCPauseMillis={self.goal}", "-XX:+UseG1GC"]

    @property
    def name(self) -> str:
        return f"{self.program.name}, JDK {self.jdk}, `{' '.join(self.options[:3])}`"

    def log(self, number: int) -> Path:
        return self.program.log_under(self.jdk, f"g1-{self.least}-{self.most}-{self.goal}-{number}", self.options)


def cases_of(programs: Sequence[TimedProgram]) -> list[Case]:
    """Each real program meets each JDK and each setting once. Only the tight heap gives most of them any cycle."""
    settings = [(0.6, 0.6, 200), (2.0, 2.0, 10), (1.0, 3.0, 50)]
    real = [program for program in programs if program.name in HEAPS]
    steady, bursts = programs[len(real):]
    return [*(Case(program, jdk, *settings[(row + column) % len(settings)])
              for row, program in enumerate(real) for column, jdk in enumerate(JDKS)),
            *(Case(program, jdk, *setting) for program in (steady, bursts) for jdk in JDKS
              for setting in [(1.0, 1.0, 200), (1.5, 1.5, 10)]),
            Case(bursts, 21, 1.0, 3.0, 50)]


def measures_of(pauses: Sequence[tuple[str, float]], edens: Sequence[float]) -> Measures:
    """A cycle counts once it reaches its remark."""
    kinds = [kind for kind, _ in pauses]
    counts = [kinds.count(kind) for kind in ("young", "mixed", "full", "remark")]
    return dict(zip(MEASURES, [*counts, statistics.mean(edens or [0]), sum(length for _, length in pauses)]))


def read_log(log: str) -> Measures:
    """Shares no code with gcsim's reader."""
    region = int(re.findall(r"Heap Region Size: (\d+)M", log)[0])
    pauses = {(gc, "mixed" if "(Mixed)" in rest else kind.lower()): float(length)
              for gc, kind, rest, length in re.findall(r"GC\((\d+)\) Pause (\w+)(.*) ([\d.]+)ms", log)}
    edens = [int(count) * region for gc, count in re.findall(r"GC\((\d+)\) Eden regions: (\d+)", log)
             if (gc, "full") not in pauses]
    return measures_of([(kind, length) for (_, kind), length in pauses.items()], edens)


def simulate(case: Case, factors: Factors) -> Measures:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        run(case.program.gcsim, "run", case.program.recording(case.jdk), *case.options, "--set",
            f"costs.factors={json.dumps(factors)}", "--set", 'tables=["collections", "pauses"]', "--no-report",
            "-o", out)
        collections = read_table(out / "collections.csv")
        # A full collection may share its stop with the young one before it.
        pauses = [row for row in read_table(out / "pauses.csv") if row["kind"] in ("remark", "cleanup")] + collections
        return measures_of([(row["kind"], int(row["pause_ns"]) / 1e6) for row in pauses],
                           [int(row["eden_before_bytes"]) / 2 ** 20 for row in collections if row["kind"] != "full"])


def calibrate(case: Case) -> None:
    """On its middling run."""
    number = sorted(range(REAL_RUNS), key=lambda each: case.real[each][MEASURES[-1]])[REAL_RUNS // 2]
    costs = case.program.folder / "g1-costs.json"
    try:
        run(case.program.gcsim, "calibrate", case.program.recording(case.jdk), "-o", costs, "--overwrite", "--log",
            case.log(number), *case.options)
        case.factors = json.loads(costs.read_text())["factors"]
    except Failed as error:
        print(error, file=sys.stderr)


def typical_factors(cases: Sequence[Case], jdk: int) -> Factors:
    factors = [case.factors for case in cases if case.jdk == jdk and case.factors]
    return {group: round(statistics.median(each.get(group, 1) for each in factors), 3)
            for group in sorted({group for each in factors for group in each})}


def agrees(measure: str, ours: float, real: Sequence[float]) -> bool:
    median = statistics.median(real)
    return abs(ours - median) <= max(TOLERANCE * median, measure in COUNTS) or min(real) <= ours <= max(real)


def judge(cases: Sequence[Case]) -> bool:
    agreeing = dict.fromkeys(MEASURES, 0)
    repeating = dict.fromkeys(MEASURES, 0)
    misses = []
    for case in cases:
        try:
            ours = simulate(case, typical_factors([each for each in cases if each.program != case.program], case.jdk))
        except Failed as error:
            print(error, file=sys.stderr)
            ours = dict.fromkeys(MEASURES, float("nan"))  # A refusal misses every measure.
        for measure in MEASURES:
            real = [each[measure] for each in case.real]
            repeating[measure] += agrees(measure, real[0], real[1:])
            if agrees(measure, ours[measure], real):
                agreeing[measure] += 1
            else:
                misses.append([case.name, measure, f"{statistics.median(real):.4g}",
                               f"{min(real):.4g} to {max(real):.4g}", f"{ours[measure]:.4g}"])
    print_table(["case", "missed on", "JVM's median", "JVM's range", "gcsim"], misses)
    print_table(["measure", "cases", "gcsim agrees", "one real run agrees with the others"],
                [[measure, len(cases), agreeing[measure], repeating[measure]] for measure in MEASURES])
    return all(count >= 0.9 * len(cases) for count in agreeing.values())


def check(cases: Sequence[Case]) -> bool:
    for case in cases:
        case.program.recording(case.jdk)
    # They take turns, so that a slow minute of the machine costs each of them one run and none of them all.
    for number in range(REAL_RUNS):
        print(f"Real runs, round {number + 1} of {REAL_RUNS}", file=sys.stderr)
        for case in cases:
            case.real.append(read_log(case.log(number).read_text()))
    print("Simulating", file=sys.stderr)
    for case in cases:
        calibrate(case)
    holds = judge(cases)
    print_table(["JDK", "factors, from all the programs"], [[jdk, typical_factors(cases, jdk)] for jdk in JDKS])
    return holds


if __name__ == "__main__":
    sys.exit(0 if check(cases_of(timed_programs(Path(sys.argv[1]), Path(sys.argv[2]), SYNTHETIC))) else 1)
