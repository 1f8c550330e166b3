"""Holds G1 under its default flags against repeated real runs.

Usage: check_g1_defaults.py GCSIM FOLDER [SEED], through `scripts/validate g1-defaults`. It fails if a measure agrees in
fewer than nine cases of ten.

Without a seed, each program is judged with costs that were fitted to the others. Multiply the factors in G1's
descriptor by the last table that it prints. A seed draws other cases, which are judged with the costs as they are.

G1 sizes itself by the clock, so the machine must be quiet for the real runs. They come after the recordings.
"""

import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cost_fit import Equation, solve
from g1_cases import Case, drawn_cases, usual_cases
from g1_runs import COUNTS, MEASURES, Factors, G1Run, read_log, simulate
from running import Failed, print_table

REAL_RUNS = 5
TOLERANCE = 0.2
# The factor that the mean length of each phase or pause decides.
FACTOR_OF = {"mark": "marking", "rebuild": "sweeping", "remark": "cycle_pauses", "full": "compacting"}


@dataclass
class Trial:
    case: Case
    real: list[G1Run] = field(default_factory=list)


def equation_of(trial: Trial, ours: G1Run) -> Equation:
    """The same bytes survive in a few pauses more or less, but each pause has its fixed part."""
    total = statistics.median(sum(each.evacuations) for each in trial.real)
    shares = {part: time / total for part, time in ours.parts.items()}
    shares["young_fixed"] *= statistics.median(len(each.evacuations) for each in trial.real) / len(ours.evacuations)
    return Equation(trial.case.program.name, shares)


def fit(simulated: Sequence[tuple[Trial, G1Run]]) -> Factors:
    factors = solve([equation_of(*each) for each in simulated], {part: {part: 1} for part in simulated[0][1].parts})
    factors["cards"] /= factors["copying"]  # That applies to cards too.
    for kind, factor in FACTOR_OF.items():
        pairs = [([length for each in trial.real for length in each.lengths[kind]], ours.lengths[kind])
                 for trial, ours in simulated]
        ratios = [statistics.mean(real) / statistics.mean(ours) for real, ours in pairs if real and ours]
        factors[factor] = statistics.median(ratios or [1])
    return {name: round(factor, 3) for name, factor in factors.items()}


def agrees(measure: str, ours: float, real: Sequence[float]) -> bool:
    median = statistics.median(real)
    return abs(ours - median) <= max(TOLERANCE * median, measure in COUNTS) or min(real) <= ours <= max(real)


def judge(trials: Sequence[Trial], factors_for: Callable[[Case], Factors]) -> bool:
    agreeing = dict.fromkeys(MEASURES, 0)
    repeating = dict.fromkeys(MEASURES, 0)
    misses = []
    for trial in trials:
        try:
            ours = simulate(trial.case, factors_for(trial.case)).measures
        except Failed as error:
            print(error, file=sys.stderr)
            ours = dict.fromkeys(MEASURES, float("nan"))  # A refusal misses every measure.
        for measure in MEASURES:
            real = [each.measures[measure] for each in trial.real]
            repeating[measure] += agrees(measure, real[0], real[1:])
            if agrees(measure, ours[measure], real):
                agreeing[measure] += 1
            else:
                misses.append([trial.case.name, measure, f"{statistics.median(real):.4g}",
                               f"{min(real):.4g} to {max(real):.4g}", f"{ours[measure]:.4g}"])
    print_table(["case", "missed on", "JVM's median", "JVM's range", "gcsim"], misses)
    print_table(["measure", "cases", "gcsim agrees", "one real run agrees with the others"],
                [[measure, len(trials), agreeing[measure], repeating[measure]] for measure in MEASURES])
    return all(count >= 0.9 * len(trials) for count in agreeing.values())


def run_for_real(cases: Sequence[Case]) -> list[Trial]:
    for case in cases:
        case.program.recording(case.jdk)
    trials = [Trial(case) for case in cases]
    # They take turns, so that a slow minute of the machine costs each of them one run and none of them all.
    for number in range(REAL_RUNS):
        print(f"Real runs, round {number + 1} of {REAL_RUNS}", file=sys.stderr)
        for trial in trials:
            trial.real.append(read_log(trial.case.log(number).read_text()))
    print("Simulating", file=sys.stderr)
    return trials


def fit_and_judge(trials: Sequence[Trial]) -> bool:
    simulated = [(trial, simulate(trial.case, {})) for trial in trials]
    holds = judge(trials, lambda case: fit([each for each in simulated if each[0].case.program != case.program]))
    print_table(["factor", "from all the programs"], [list(each) for each in fit(simulated).items()])
    return holds


def check(gcsim: Path, folder: Path, seed: Sequence[str]) -> bool:
    if seed:
        return judge(run_for_real(drawn_cases(gcsim, folder, int(seed[0]))), lambda _case: {})
    return fit_and_judge(run_for_real(usual_cases(gcsim, folder)))


if __name__ == "__main__":
    sys.exit(0 if check(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]) else 1)
