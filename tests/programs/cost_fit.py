"""Fits the cost table to real pauses.

A pause is all but linear in the costs. So gcsim, run with one cost doubled at a time, says how much of each pause that
cost makes up, and non-negative least squares says by how much to scale it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from scipy.optimize import nnls  # type: ignore[import]

from running import Json
from timed_runs import SETTINGS, Pauses, TimedProgram

# Costs that real programs do not tell apart are one term, and keep these proportions. In nanoseconds.
Costs = dict[str, float]
YOUNG_TERMS: dict[str, Costs] = {
    "young_fixed": {"young_pause": 60_000, "young_class": 40},
    "objects copied": {"copy_object": 25, "promote_object": 25, "promote_object_cms": 65, "scan_byte": 0.4},
    "bytes copied": {"copy_byte": 0.15, "promote_byte": 0.15},
    "dirty cards": {"dirty_card": 800},
    "cache misses": {"cache_miss": 40},
}
FULL_TERMS: dict[str, Costs] = {
    "full_fixed": {"full_pause": 1_000_000, "full_class": 1500},
    "objects alive": {"mark_object": 10, "compact_object": 4, "mark_object_parallel": 18, "update_object": 7,
                      "compact_object_parallel": 25, "mark_byte": 0.4, "mark_byte_cms": 0.4},
    "objects walked": {"walk_object": 5},
    "bytes moved": {"compact_byte": 0.8},
}
TERMS = YOUNG_TERMS | FULL_TERMS
PAGING = "paging"  # The recording has this cost, so the term is a factor on it.
# Serial's costs are the table. Parallel has a factor for each of these groups of terms.
GROUPS = {"young_fixed": ["young_fixed"], "copying": ["objects copied", "bytes copied", "cache misses"],
          "cards, with copying": ["dirty cards"], PAGING: [PAGING], "full_fixed": ["full_fixed"],
          "marking, compacting": ["objects alive", "objects walked", "bytes moved"]}

Scales = dict[str, float]  # By term.


def as_costs(scales: Scales, page_cost: float) -> Json:
    costs = {name: scales.get(term, 1) * cost for term, parts in TERMS.items() for name, cost in parts.items()}
    costs["touch_page"] = scales.get(PAGING, 1) * page_cost
    return {name: f"{cost:.3f}ns" for name, cost in costs.items()}


@dataclass
class Equation:
    """The shares that the terms have of one real time, which should add up to 1."""
    program: str
    shares: Scales


def equations_of(program: TimedProgram, jdk: int, collector: str, real: Sequence[Pauses]) -> list[Equation]:
    # A term of a young pause and one of a full pause can be doubled in the same run.
    pairs = [*zip_longest(YOUNG_TERMS, FULL_TERMS, fillvalue=""), (PAGING, PAGING)]
    costs = [as_costs(dict.fromkeys(pair, 2), program.page_cost(jdk)) for pair in [(), *pairs]]
    base, *doubled = program.simulate(program.recording(jdk), jdk, collector, SETTINGS, costs)
    equations = []
    for index, (its, ours) in enumerate(zip(real, base)):
        # Under the adaptive policy, other times can mean other collections, and then the difference says nothing.
        runs = [each[index] for each in doubled]
        if any(run.full_count != ours.full_count for run in runs):
            continue
        if its.full_count == ours.full_count:
            equations.append(Equation(program.name, {term: (run.young - ours.young) / its.young
                                                     for (term, _), run in zip(pairs, runs)}))
        if its.full_count and ours.full_count:
            scale = its.full_count / ours.full_count / its.full
            equations.append(Equation(program.name, {term: (run.full - ours.full) * scale
                                                     for (_, term), run in zip(pairs, runs) if term}))
    return equations


def solve(equations: Sequence[Equation], unknowns: dict[str, Scales]) -> dict[str, float]:
    """Each unknown scales some terms. Where the pauses say little about one, it stays near 1."""
    rows = [[sum(equation.shares.get(term, 0) * scale for term, scale in terms.items()) for terms in unknowns.values()]
            for equation in equations]
    weight = 0.1
    priors = [[weight * (other == name) for other in unknowns] for name in unknowns]
    return dict(zip(unknowns, map(float, nnls(rows + priors, [1] * len(rows) + [weight] * len(priors))[0])))


def fit_table(equations: Sequence[Equation]) -> Scales:
    return solve(equations, {term: {term: 1} for term in [*TERMS, PAGING]})


def fit_factors(equations: Sequence[Equation], table: Scales) -> dict[str, float]:
    return solve(equations, {group: {term: table[term] for term in terms} for group, terms in GROUPS.items()})


def with_factors(table: Scales, factors: dict[str, float]) -> Scales:
    return {term: table[term] * factors[group] for group, terms in GROUPS.items() for term in terms}
