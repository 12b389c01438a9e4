"""Windows in which more work is due than the days can hold: each proves that no plan exists."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from jigu.planner.items import Item
from jigu.planner.plan import Plan
from jigu.planner.problem import Problem
from jigu.planner.request import Overload, Shortfall
from jigu.planner.sizes import work_within
from jigu.timetable import DAY, Span


def overloads(problem: Problem, items: Sequence[Item], needs: Sequence[int]) -> Iterator[Overload]:
    """`needs` holds the minutes of every item of the problem, by its index."""
    # A bound must allow for the shortest and the longest piece of any of them.
    least = min([problem.request.limits.min_block, *(item.least for item in items)])
    most = max([problem.request.limits.max_block, *(item.most for item in items)])

    @cache
    def day_holds(day: int, start: int, end: int) -> tuple[int, int]:
        """The work that fits from `start` to `end` within one day: with its cap, and without."""
        lengths = (Span(start, end).overlap(Span(gap.start, gap.end)) for gap in problem.gaps_on[day])
        free = sum(work_within(length, least, most, problem.rest) for length in lengths)
        return min(free, problem.caps[day]), free

    whole = [day_holds(day, day * DAY, day * DAY + DAY) for day in range(len(problem.caps))]
    capped_before = [0, *accumulate(capped for capped, _ in whole)]
    free_before = [0, *accumulate(free for _, free in whole)]

    def holds(start: int, end: int) -> tuple[int, int]:
        first, last = start // DAY, (end - 1) // DAY
        if start >= end:
            return 0, 0
        if first == last:
            return day_holds(first, start, end)
        head, tail = day_holds(first, start, first * DAY + DAY), day_holds(last, last * DAY, end)
        capped = head[0] + tail[0] + capped_before[last] - capped_before[first + 1]
        return capped, head[1] + tail[1] + free_before[last] - free_before[first + 1]

    for start in sorted({item.window.start for item in items}):
        due: dict[int, int] = {}
        for item in items:
            if item.window.start >= start:
                due[item.window.end] = due.get(item.window.end, 0) + needs[item.index]
        needed = 0
        for end in sorted(due):
            needed += due[end]
            available, free = holds(start, end)
            if needed > available:
                yield Overload(start, end, needed, available, "cap" if needed <= free else "free time")


def shortfalls(plan: Plan) -> Iterator[Shortfall]:
    problem = plan.problem
    for kinds in ("due",), ("due", "overdue"):
        items = [item for item in problem.items if item.kind in kinds]
        missing = {item: problem.asked[item.index] - item.need + plan.left[item.index] for item in items}
        short = [item for item in items if item.kind == kinds[-1] and missing[item]]
        proofs = list(overloads(problem, items, problem.asked)) if short else []
        for item in sorted(short, key=lambda item: item.window.end):
            yield Shortfall(item.key, missing[item], _explain(item, missing[item], proofs), item.least)


def _explain(item: Item, missing: int, proofs: list[Overload]) -> Overload | None:
    """The first window around the item that accounts for all it lacks, or else for the most of it."""
    around = [proof for proof in proofs if proof.start <= item.window.start and item.window.end <= proof.end]

    def fit(proof: Overload) -> tuple[int, int, int]:
        excess = proof.needed - proof.available
        return -min(excess, missing), proof.end, -excess

    return min(around, key=fit, default=None)
