"""Holds simulated pause times against real programs', each with costs that were fitted without that program.

Usage: check_pauses.py GCSIM FOLDER, through `scripts/validate pauses`. It prints the tables of docs/times.md, and the
costs that all the programs give, and fails if a bound holds in fewer than nine cases of ten.
"""

import json
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from running import Json, print_table, run
from cost_fit import PAGING, Equation, as_costs, equations_of, fit_factors, fit_table, with_factors
from timed_runs import COLLECTORS, SETTINGS, Pauses, TimedProgram, median_of, options_of, read_pauses, timed_programs

JDK = 21
REAL_RUNS = 5
CHECKED = ["serial", "parallel"]
BY_DEFAULT, BUNDLED, WITH_LOG, FITTED = "costs of the other programs", "bundled costs", "one log", "`fit` of that log"
# As ratios.
BOUNDS = {BY_DEFAULT: (1.5, 2, 1.15), BUNDLED: (1.5, 2, 1.15), WITH_LOG: (1.2, 1.5, 1.1), FITTED: (2, 3, 1.15)}
# The bundled costs are off by however much this machine is faster or slower, and a fit has no recording.
JUDGED = (BY_DEFAULT, WITH_LOG)


@dataclass
class Case:
    """One program under one collector, in each setting."""
    program: TimedProgram
    collector: str
    rounds: list[list[Pauses]]  # Of real runs.
    predicted: dict[str, list[Pauses]]

    @property
    def real(self) -> list[Pauses]:
        return [median_of(runs) for runs in zip(*self.rounds)]

    def against_itself(self) -> list["Case"]:
        """Each round as the prediction of the others."""
        return [Case(self.program, self.collector, self.rounds[:number] + self.rounds[number + 1:],
                     dict.fromkeys(BOUNDS, its)) for number, its in enumerate(self.rounds)]

    def ratios(self, way: str, measure: Callable[[Pauses], float]) -> list[float]:
        return [measure(ours) / measure(its) for ours, its in zip(self.predicted[way], self.real)]

    def cost_of_first_choice(self, way: str) -> float:
        _, chosen = min(zip(self.predicted[way], self.real), key=lambda pair: pair[0].total)
        return chosen.total / min(each.total for each in self.real)


def one_log(program: TimedProgram, collector: str) -> Path:
    """It is a run of its own, and none of those that the predictions are held against."""
    return program.log(JDK, collector, SETTINGS[0], REAL_RUNS)


def time_programs(programs: list[TimedProgram]) -> list[Case]:
    """They take turns, so that a slow minute of the machine costs each of them one run and none of them all."""
    pairs = [(program, collector) for program in programs for collector in CHECKED]
    rounds = []
    for number in range(REAL_RUNS):
        rounds.append([[read_pauses(program.log(JDK, collector, setting, number).read_text()) for setting in SETTINGS]
                       for program, collector in pairs])
        if number == REAL_RUNS // 2:  # The machine's speed drifts, so these are best taken halfway.
            for program, collector in pairs:
                one_log(program, collector)
    return [Case(program, collector, its, {}) for (program, collector), *its in zip(pairs, *rounds)]


def predict(case: Case, equations: dict[str, list[Equation]]) -> None:
    program, collector = case.program, case.collector
    serial, own = ([each for each in equations[name] if each.program != program.name] for name in ("serial", collector))
    scales = fit_table(serial)
    if collector != "serial":
        scales = with_factors(scales, fit_factors(own, scales))
    costs: list[Json] = [as_costs(scales, program.page_cost(JDK))]

    scenario, calibrated, fitted = (program.folder / f"{name}.json" for name in ("scenario", "costs", "fitted"))
    scenario.write_text(json.dumps({"workload": {"trace": program.recording(JDK).name}, "costs": costs[0]}))
    log = [one_log(program, collector), COLLECTORS[collector], *options_of(SETTINGS[0], program.heap)]
    run(program.gcsim, "calibrate", scenario, "-o", calibrated, "--overwrite", "--log", *log)
    costs += [{}, json.loads(calibrated.read_text())]
    predicted = program.simulate(scenario, JDK, collector, SETTINGS, costs)
    case.predicted = dict(zip((BY_DEFAULT, BUNDLED, WITH_LOG), predicted))
    run(program.gcsim, "fit", "-o", fitted, "--overwrite", *log)
    (case.predicted[FITTED],) = program.simulate(fitted, JDK, collector, SETTINGS,
                                                 [json.loads(fitted.read_text())["costs"]])


def judge(cases: list[Case]) -> bool:
    rows = [["total pause time"], ["the longest pause"], ["the setting ranked first, against the real best"]]
    holds = True
    for way, bounds in BOUNDS.items():
        all_ratios = [[ratio for case in cases for ratio in case.ratios(way, lambda pauses: pauses.total)],
                      [ratio for case in cases for ratio in case.ratios(way, lambda pauses: pauses.longest)],
                      [case.cost_of_first_choice(way) for case in cases]]
        for row, ratios, bound in zip(rows, all_ratios, bounds):
            least = 2 - bound if (way, row) == (WITH_LOG, rows[0]) else 1 / bound  # That bound is a percentage.
            within = sum(least <= ratio <= bound for ratio in ratios)
            row.append(f"{within} of {len(ratios)} within {bound}")
            holds &= way not in JUDGED or within >= 0.9 * len(ratios)
    print_table(["", *BOUNDS], rows)
    return holds


def span(values: list[float], digits: int) -> str:
    return f"{min(values):.{digits}f} to {max(values):.{digits}f}"


def main() -> int:
    cases = time_programs(timed_programs(Path(sys.argv[1]), Path(sys.argv[2])))
    equations: dict[str, list[Equation]] = {collector: [] for collector in CHECKED}
    for case in cases:
        equations[case.collector] += equations_of(case.program, JDK, case.collector, case.real)
    table = fit_table(equations["serial"])
    page_cost = statistics.median(case.program.page_cost(JDK) for case in cases)
    print(f"The table: {json.dumps(as_costs(table | {PAGING: 1}, page_cost))}\nSerial's paging: {table[PAGING]:.2f}",
          f"Parallel's factors on Serial's: {fit_factors(equations['parallel'], table)}\n", sep="\n", flush=True)
    for case in cases:
        predict(case, equations)
    print_table(["program", "collector", "real total, ms", *BOUNDS],
                [[case.program.name, case.collector, span([each.total for each in case.real], 0),
                  *(span(case.ratios(way, lambda pauses: pauses.total), 2) for way in BOUNDS)] for case in cases])
    print("Under the same bounds, one real run against the others:\n")
    judge([each for case in cases for each in case.against_itself()])
    print("gcsim:\n")
    return 0 if judge(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
