"""Fits the cost table to real pauses.

A pause is all but linear in the costs. So gcsim, run with one cost raised at a time, says how much of each pause that
cost makes up, and least squares says by how much to scale it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from scipy.optimize import least_squares  # type: ignore[import]

from running import Json
from timed_runs import SETTINGS, Pauses, TimedProgram

FIRST_FULL = "the first full collection"  # Only Parallel has this cost, so its factor decides it.
# Costs that real programs do not tell apart are one term, and keep these proportions. In nanoseconds.
Costs = dict[str, float]
YOUNG_TERMS: dict[str, Costs] = {
    "young_fixed": {"young_pause": 90_000, "young_class": 60},
    "cold start": {"cold_start": 1_100_000},
    "new classes": {"new_class": 700},
    "objects copied": {"copy_object": 20, "promote_object": 20, "promote_object_cms": 52, "scan_byte": 0.32},
    "bytes copied": {"copy_byte": 0.15, "promote_byte": 0.15},
    "dirty cards": {"dirty_card": 800},
    "cache misses": {"cache_miss": 40},
}
FULL_TERMS: dict[str, Costs] = {
    "full_fixed": {"full_pause": 1_000_000, "full_class": 1500},
    FIRST_FULL: {"first_full_class": 3000},
    "objects alive": {"mark_object": 10, "compact_object": 4, "mark_object_parallel": 18, "update_object": 7,
                      "compact_object_parallel": 25, "mark_byte": 0.4, "mark_byte_cms": 0.4},
    "objects walked": {"walk_object": 5},
    "bytes moved": {"compact_byte": 0.8},
}
TERMS = YOUNG_TERMS | FULL_TERMS
PAGING = "paging"  # The recording has this cost, so the term is a factor on it.
# Serial's costs are the table. Parallel has a factor for each of these groups of terms.
GROUPS = {"young_fixed": ["young_fixed", "cold start"],
          "copying": ["objects copied", "bytes copied", "cache misses", "new classes"],
          "cards, with copying": ["dirty cards"], PAGING: [PAGING], "full_fixed": ["full_fixed"],
          FIRST_FULL: [FIRST_FULL],
          "marking, compacting": ["objects alive", "objects walked", "bytes moved"]}

Scales = dict[str, float]  # By term.
# The cold start is capped by the other work, so a pause is linear only near the costs that are sought.
NEAR: dict[str, Scales] = {"parallel": {"young_fixed": 2.5, "cold start": 2.5, "dirty cards": 0.4}}
STEP = 0.5
LEAST = 0.001
PRIOR_WEIGHT = 0.1
LONGEST_WEIGHT = 0.5  # One pause is less sure than a run's total.


def as_costs(scales: Scales, page_cost: float) -> Json:
    costs = {name: scales.get(term, 1) * cost for term, parts in TERMS.items() for name, cost in parts.items()}
    costs["touch_page"] = scales.get(PAGING, 1) * page_cost
    return {name: f"{cost:.3f}ns" for name, cost in costs.items()}


@dataclass
class Equation:
    """The shares that the terms have of one real time, which should add up to 1."""
    program: str
    shares: Scales
    weight: float = 1


def equations_of(program: TimedProgram, jdk: int, collector: str, real: Sequence[Pauses]) -> list[Equation]:
    # A term of a young pause and one of a full pause can be raised in the same run.
    pairs = [*zip_longest(YOUNG_TERMS, FULL_TERMS, fillvalue=""), (PAGING, PAGING)]
    near = NEAR.get(collector, {})
    costs = [as_costs(near | {term: near.get(term, 1) * (1 + STEP) for term in pair}, program.page_cost(jdk))
             for pair in [(), *pairs]]
    base, *raised = program.simulate(program.recording(jdk), jdk, collector, SETTINGS, costs)
    young_terms, full_terms = zip(*pairs)

    def equation(terms: Sequence[str], times: Sequence[float], real_time: float, weight: float = 1) -> Equation:
        """The first of the times is that of the run in which no term was raised."""
        return Equation(program.name, {term: (time - times[0]) / (STEP * near.get(term, 1) * real_time)
                                       for term, time in zip(terms, times[1:]) if term}, weight)

    equations = []
    for its, ours, *others in zip(real, base, *raised):
        # Under the adaptive policy, other times can mean other collections, and then the difference says nothing.
        if any(run.full_count != ours.full_count for run in others):
            continue
        runs = [ours, *others]
        if its.full_count == ours.full_count:
            equations.append(equation(young_terms, [run.young for run in runs], its.young))
        longest = ours.each_young.index(max(ours.each_young))
        if not its.full_count and all(run.young_count > longest for run in runs):
            equations.append(equation(young_terms, [run.each_young[longest] for run in runs], its.longest,
                                      LONGEST_WEIGHT))
        if its.full_count and ours.full_count:
            equations.append(equation(full_terms, [run.full for run in runs],
                                      its.full / its.full_count * ours.full_count))
    return equations


def solve(equations: Sequence[Equation], unknowns: dict[str, Scales]) -> dict[str, float]:
    """Each unknown scales some terms. Where the pauses say little about one, it stays near 1."""
    rows = [[sum(each.shares.get(term, 0) * scale for term, scale in terms.items()) for terms in unknowns.values()]
            for each in equations]

    def errors(values: Sequence[float]) -> list[float]:
        ratios = [sum(share * value for share, value in zip(row, values)) for row in rows]
        return [*(each.weight * math.log(max(ratio, LEAST)) for each, ratio in zip(equations, ratios)),
                *(PRIOR_WEIGHT * math.log(value) for value in values)]

    # A large error comes of other work, such as another tenuring threshold, and must not pull the costs after it.
    found = least_squares(errors, [1] * len(unknowns), bounds=(LEAST, math.inf), loss="soft_l1", f_scale=0.1)
    return dict(zip(unknowns, map(float, found.x)))


def fit_table(equations: Sequence[Equation]) -> Scales:
    return solve(equations, {term: {term: 1} for term in [*TERMS, PAGING]})


def fit_factors(equations: Sequence[Equation], table: Scales) -> dict[str, float]:
    return solve(equations, {group: {term: table[term] for term in terms} for group, terms in GROUPS.items()})


def with_factors(table: Scales, factors: dict[str, float]) -> Scales:
    return {term: table[term] * factors[group] for group, terms in GROUPS.items() for term in terms}
