"""Putting the pieces of an earlier plan back, as far as they are still legal."""

from collections.abc import Iterable

from jigu.planner.lane import Slot
from jigu.planner.plan import Plan
from jigu.planner.problem import Problem
from jigu.timetable import DAY


def still_legal(problem: Problem) -> list[Slot]:
    """The request's old pieces as pinned slots. Where they compete, the seen and then the earliest stay."""
    request, plan = problem.request, Plan(problem)
    items = {item.key: item for item in problem.items}
    old = {*request.previous, *request.draft}
    for start, end, key in sorted(old, key=lambda piece: (piece.start // DAY not in request.seen, piece)):
        if (item := items.get(key)) is None:
            continue
        size = min(end - start, plan.left[item.index], item.most)
        for place in problem.places[item.index]:
            if size >= item.least and place.start <= start <= place.end - size:
                plan.try_add(Slot(place, size, start))
    for item in problem.items:
        # A remainder too short to be a piece can only lengthen another.
        for slot in reversed(plan.held[item.index]):
            left = plan.left[item.index]
            if 0 < left < item.least and slot.size + left <= item.most:
                plan.remove([slot])
                if not plan.try_add(slot._replace(size=slot.size + left)):
                    plan.try_add(slot)
    return plan.slots()


def rebuild(problem: Problem, pinned: Iterable[Slot], homes: list[Slot]) -> Plan:
    """A plan of these slots, given in time order, in which all but the homes may slide."""
    plan, staying = Plan(problem, homes), set(homes)
    for slot in pinned:
        if slot in staying or not plan.try_add(slot._replace(pin=None)):
            plan.try_add(slot)
    return plan
