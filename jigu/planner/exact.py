"""The exact step: an integer program that shares the gaps among jobs, for the rare plan left late."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from jigu.planner.items import Item
from jigu.planner.lane import Slot
from jigu.planner.problem import Gap, Place, Problem
from jigu.planner.sizes import MARK, divide_up

MOST_PLACES = 1_200
# Nodes times places, for a node takes longer in a larger program. It stops at the same point on any machine.
MOST_WORK = 60_000
# Only against a solver that hangs: many times what that work takes.
MOST_SECONDS = 120.0


class Row(NamedTuple):
    low: int
    high: int
    # Column 2n is the time in place n, in five-minute units, and column 2n+1 its number of pieces.
    factors: dict[int, int]


def share_gaps(problem: Problem, items: Sequence[Item]) -> list[Slot] | None:
    """Pieces that give the items all they need. A gap's pieces add up, but now and then cannot be ordered."""
    places = [place for item in items for place in problem.places[item.index]]
    if len(places) > MOST_PLACES or (values := _run(places, _rows(problem, places))) is None:
        return None
    sizes: dict[Item, list[tuple[Place, int]]] = {}
    for place, units, count in zip(places, values[::2], values[1::2], strict=True):
        sizes.setdefault(place.item, []).extend((place, (units + n) // count * MARK) for n in range(count))
    slots = []
    for item, pieces in sizes.items():
        # Units round lengths up: take the surplus off again.
        surplus = sum(min(size, item.most) for _, size in pieces) - item.need
        for place, size in pieces:
            size = min(size, item.most)
            cut = max(0, min(surplus, size - item.least))
            slots.append(Slot(place, size - cut))
            surplus -= cut
    return slots


def _rows(problem: Problem, places: list[Place]) -> list[Row]:
    rows, rest = [], divide_up(problem.rest, MARK)
    by_item: dict[Item, list[int]] = {}
    by_gap: dict[Gap, list[int]] = {}
    by_day: dict[int, list[int]] = {}
    for number, place in enumerate(places):
        item, column = place.item, 2 * number
        least, unbounded = divide_up(item.least, MARK), divide_up(item.need, MARK) * MARK
        rows.append(Row(0, unbounded, {column: 1, column + 1: -least}))
        rows.append(Row(-unbounded - item.most, 0, {column: 1, column + 1: -max(least, item.most // MARK)}))
        by_item.setdefault(item, []).append(column)
        by_gap.setdefault(place.gap, []).append(column)
        by_day.setdefault(place.day, []).append(column)
    for item, columns in by_item.items():
        units = divide_up(item.need, MARK)
        rows.append(Row(units, units, dict.fromkeys(columns, 1)))
        fewest, most = divide_up(item.need, item.most), item.need // item.least
        rows.append(Row(fewest, most, {column + 1: 1 for column in columns}))
    for day, columns in by_day.items():
        rows.append(Row(0, problem.caps[day] // MARK, dict.fromkeys(columns, 1)))
    for columns in by_gap.values():
        spans = {column: (places[column // 2].first, places[column // 2].end) for column in columns}
        starts, ends = (sorted(set(edges)) for edges in zip(*spans.values(), strict=True))
        for start, end in product(starts, ends):
            inside = [column for column, (low, high) in spans.items() if start <= low and high <= end]
            factors = dict.fromkeys(inside, 1) | {column + 1: rest for column in inside}
            if inside:
                rows.append(Row(0, max(0, end - start) // MARK + rest, factors))
    return rows


def _run(places: list[Place], rows: list[Row]) -> list[int] | None:
    import highspy

    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.setOptionValue("mip_max_nodes", MOST_WORK // max(1, len(places)))
    highs.setOptionValue("time_limit", MOST_SECONDS)
    for place in places:
        minutes = min(place.item.need, place.end - place.start)
        highs.addIntegral(0, divide_up(minutes, MARK))
        highs.addIntegral(0, minutes // place.item.least)
    for low, high, factors in rows:
        highs.addRow(low, high, len(factors), list(factors), list(factors.values()))
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    return [round(value) for value in highs.getSolution().col_value]
