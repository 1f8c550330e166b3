"""Runs whole processes in turns, and prints what they took."""

import csv
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]
Json = Mapping[str, object]

RESULTS = "results"
LABEL_WIDTH = 40


class Failure(Exception):
    """A command did not do its work, so its time means nothing."""


@dataclass(frozen=True, order=True)
class Cost:
    """Costs are in the order of their wall times."""

    wall_seconds: float
    cpu_seconds: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.wall_seconds:7.3f} s {self.cpu_seconds:7.3f} s {self.peak_mb:5.0f} MB"


@dataclass(frozen=True)
class Goal:
    limit: float
    is_least: bool

    def is_met_by(self, value: float) -> bool:
        return value >= self.limit if self.is_least else value <= self.limit


def at_least(limit: float) -> Goal:
    return Goal(limit, True)


def at_most(limit: float) -> Goal:
    return Goal(limit, False)


@dataclass
class Harness:
    gcsim: Path
    jdks: Mapping[int, Path]
    trace_file_sim: Path | None
    work: Path
    quick: bool
    repeats: int
    earlier_gcsim: Path | None = None
    # By command, the costs of this build and of the earlier one.
    beside_earlier: dict[str, list[tuple[Cost, Cost]]] = field(default_factory=dict)
    processors: int = len(os.sched_getaffinity(0))
    missed: list[str] = field(default_factory=list)
    failed: bool = False

    def scaled(self, amount: int) -> int:
        return amount // 10 if self.quick else amount

    def scenario(self, name: str, content: Json) -> Path:
        path = self.work / f"{name}.json"
        path.write_text(json.dumps({"machine": {"processors": self.processors}, **content}))
        return path

    def replay(self, trace: Path, flags: Sequence[str]) -> list[str | Path]:
        return self.run(self.scenario(trace.name, {"workload": {"trace": trace.name}}), *flags)

    def run(self, scenario: str | Path, *options: str) -> list[str | Path]:
        return [self.gcsim, "run", scenario, *options, "--no-report", "-o", RESULTS]

    def cached(self, name: str, write: Callable[[Path], object]) -> Path:
        """An input that is made once. Its name must tell all that it depends on."""
        path = self.work / name
        if not path.exists():
            unfinished = self.work / f"unfinished-{name}"
            write(unfinished)
            unfinished.rename(path)
        return path

    def once(self, command: Command, may_crash: bool = False) -> Cost:
        """An earlier build runs each of gcsim's commands too. They take turns at going first, which costs more."""
        if self.earlier_gcsim is None or self.gcsim not in command:
            return self.measure(command, may_crash)
        label = " ".join(word.name if isinstance(word, Path) else word for word in command)
        rounds = self.beside_earlier.setdefault(label, [])
        programs = [self.earlier_gcsim, self.gcsim]
        costs = {program: self.measure([program if word == self.gcsim else word for word in command], may_crash)
                 for program in (reversed(programs) if len(rounds) % 2 else programs)}
        rounds.append((costs[self.gcsim], costs[self.earlier_gcsim]))
        return costs[self.gcsim]

    def report_beside_earlier(self) -> None:
        self.heading("this build", "the earlier one")
        for label, rounds in self.beside_earlier.items():
            ours, earlier = (min(costs) for costs in zip(*rounds))
            self.report("", [ours, earlier], f"{ours.wall_seconds / earlier.wall_seconds:.2f}x the time", label)

    def measure(self, command: Command, may_crash: bool) -> Cost:
        """Starts without results, which would be resumed. A child of Python would inherit its peak memory."""
        shutil.rmtree(self.work / RESULTS, ignore_errors=True)
        memory, output = self.work / "memory.txt", self.work / "output.txt"
        with output.open("w") as sink:
            start = time.perf_counter()
            process = subprocess.Popen(["time", "--format=%M", "--output", memory, *command], cwd=self.work,
                                       stdout=sink, stderr=sink)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
        if process.returncode != 0 and not may_crash:
            raise Failure(f"{' '.join(map(str, command))}: {output.read_text(errors='replace')[-400:].strip()}")
        if any(run["outcome"] != "completed" for run in self.latest_runs()):
            raise Failure(f"{' '.join(map(str, command))}: the simulated heap ran out of memory")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(memory.read_text().split()[-1]) / 1024)

    def in_turns(self, *sides: Command | Callable[[], Cost]) -> list[Cost]:
        rounds = [[side() if callable(side) else self.once(side) for side in sides] for _ in range(self.repeats)]
        return [min(costs) for costs in zip(*rounds)]

    def latest_runs(self) -> list[dict[str, str]]:
        table = self.work / RESULTS / "runs.csv"
        return list(csv.DictReader(table.read_text().splitlines())) if table.exists() else []

    def heading(self, *sides: str) -> None:
        print(" " * (2 + LABEL_WIDTH) + "".join(f" | {side:28}" for side in sides).rstrip(), flush=True)

    def report(self, label: str, costs: Sequence[Cost], *remarks: str) -> None:
        print(f"  {label:{LABEL_WIDTH}}" + "".join(f" | {cell}" for cell in [*costs, *remarks]), flush=True)

    def judged(self, label: str, value: float, unit: str, goal: Goal) -> str:
        text = f"{value:.2f}{unit}"
        if self.quick:
            return text
        if not goal.is_met_by(value):
            self.missed.append(f"{label} ({text})")
        return f"{text}, {'meets' if goal.is_met_by(value) else 'MISSES'} the goal of {goal.limit:g}"

    def report_ratio(self, label: str, ours: Cost, other: Cost, goal: Goal) -> None:
        """A least goal is for how many times as fast ours is, and any other for how many times as long it takes."""
        if goal.is_least:
            verdict = self.judged(label, other.wall_seconds / ours.wall_seconds, "x as fast", goal)
        else:
            verdict = self.judged(label, ours.wall_seconds / other.wall_seconds, "x the time", goal)
        self.report(label, [ours, other], verdict)

    def report_failure(self, label: str, failure: Failure) -> None:
        self.failed = True
        self.report(label, [], f"FAILED: {failure}")
