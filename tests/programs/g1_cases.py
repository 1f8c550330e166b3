"""The programs, heaps and pause goals on which G1 is judged under its default flags."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from programs import Program, driven
from timed_runs import HEAPS, TimedProgram, timed_programs

JDKS = [17, 21, 25]
SYNTHETIC_HEAP = 128

# The least and the most heap, as multiples of the program's usual one, and the pause goal.
Setting = tuple[float, float, int]


@dataclass
class Case:
    program: TimedProgram
    jdk: int
    least: float
    most: float
    goal: int

    @property
    def options(self) -> list[str]:
        least, most = (2 * round(self.program.heap * share / 2) for share in (self.least, self.most))
        return [f"-Xms{least}m", f"-Xmx{most}m", f"-XX:MaxGCPauseMillis={self.goal}", "-XX:+UseG1GC"]

    @property
    def name(self) -> str:
        return f"{self.program.name}, JDK {self.jdk}, `{' '.join(self.options[:3])}`"

    def log(self, number: int) -> Path:
        return self.program.log_under(self.jdk, f"g1-{self.least}-{self.most}-{self.goal}-{number}", self.options)


def tables(name: str, *arguments: int) -> tuple[str, Program, int]:
    return name, lambda folder, _jdk: driven(folder, "Tables", [], *map(str, arguments)), SYNTHETIC_HEAP


def real_and_synthetic(programs: Sequence[TimedProgram]) -> tuple[Sequence[TimedProgram], Sequence[TimedProgram]]:
    return programs[:len(HEAPS)], programs[len(HEAPS):]


def usual_cases(gcsim: Path, folder: Path) -> list[Case]:
    """Each real program meets each JDK and each setting once. Only the tight heap gives most of them any cycle."""
    settings = [(0.6, 0.6, 200), (2.0, 2.0, 10), (1.0, 3.0, 50)]
    real, synthetic = real_and_synthetic(
        timed_programs(gcsim, folder, [tables("steady", 1000, 1200, 30, 0), tables("bursts", 1000, 200, 10, 40)]))
    return [*(Case(program, jdk, *settings[(row + column) % len(settings)])
              for row, program in enumerate(real) for column, jdk in enumerate(JDKS)),
            *(Case(program, jdk, *setting) for program in synthetic for jdk in JDKS
              for setting in [(1.0, 1.0, 200), (1.5, 1.5, 10)]),
            Case(synthetic[-1], 21, 1.0, 3.0, 50)]


def drawn_cases(gcsim: Path, folder: Path, seed: int) -> list[Case]:
    """As many of each kind as usual. Only the synthetic programs have other arguments, and so new recordings."""
    draw = random.Random(seed)

    def fixed(low: float, high: float, goals: Sequence[int]) -> Setting:
        share = round(draw.uniform(low, high), 2)
        return share, share, draw.choice(goals)

    def growing() -> Setting:
        return round(draw.uniform(0.5, 1.2), 2), round(draw.uniform(2, 4), 2), draw.choice([20, 30, 75, 100])

    long_goals, short_goals = [100, 150, 200, 300], [8, 12, 15, 20]
    real, synthetic = real_and_synthetic(timed_programs(gcsim, folder, [
        tables(f"steady-{seed}", 1000, draw.randint(900, 1400), draw.randint(15, 35), 0),
        tables(f"bursts-{seed}", 1000, draw.randint(100, 300), draw.randint(5, 15), draw.randint(25, 45))]))
    return [*(Case(program, jdk, *setting) for program in real
              for jdk, setting in zip(draw.sample(JDKS, len(JDKS)),
                                      [fixed(0.6, 0.8, long_goals), fixed(1.3, 2.5, short_goals), growing()])),
            *(Case(program, jdk, *setting) for program in synthetic for jdk in JDKS
              for setting in [fixed(0.9, 1.3, long_goals), fixed(1.3, 1.8, short_goals)]),
            Case(draw.choice(synthetic), draw.choice(JDKS), *growing())]
