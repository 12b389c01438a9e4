"""The order of work: put back the old plan, add what is new, secure each level in turn, then polish."""

from functools import cached_property

from jigu.planner.capacity import overloads, shortfalls
from jigu.planner.exact import share_gaps
from jigu.planner.insertion import FIRST_FIT, KIND, LONGEST_FIRST, Style
from jigu.planner.items import LAST_DEADLINE, OVERDUE, Item
from jigu.planner.lane import Slot
from jigu.planner.plan import Plan, pieces_of
from jigu.planner.problem import Problem
from jigu.planner.request import Request, Solution
from jigu.planner.restore import rebuild, still_legal
from jigu.planner.search import Search, Walk, go_home

# Effort is counted in steps of roughly a microsecond. Patience is in rounds without gain.
SECURING_EFFORT, POLISH_EFFORT, RECHECK_EFFORT = 2_400_000, 1_000_000, 30_000
DEADLINE_PATIENCE, PATIENCE, SHORT_PATIENCE = 1_500, 300, 60
POLISH_ROUNDS, MOST_RECHECKS = 6, 20


def solve(request: Request) -> Solution:
    """The same request always gets the same solution."""
    problem = Problem(request)
    pinned = Solver(problem).run()
    return Solution(pieces_of(pinned), tuple(shortfalls(rebuild(problem, pinned, pinned))))


class Solver:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.search = problem, Search()
        self.old = still_legal(problem)
        self.homes = [slot for slot in self.old if slot.place.day in problem.request.seen]
        drafted = {slot.place.item.index: slot.place.item.need for slot in self.old}
        for slot in self.old:
            if slot.place.day not in problem.request.seen:
                drafted[slot.place.item.index] -= slot.size
        self.quotas = drafted if problem.request.seen else {}

    def run(self) -> list[Slot]:
        """A plan that lacks something is handed out only once `recheck` cannot better it.

        So when it comes back with nothing changed, `recheck` knows it again, and no search is run
        that might shuffle the user's days for a few lucky minutes.
        """
        plan = self._load(self.old)
        wanting = any(plan.lacks()) or any(plan.left)
        if self.problem.request.seen and wanting and not recheck(self.problem, self.old):
            if not (self._avoidably_late(plan) and self._exact):
                return self.old
        self._fill(plan, KIND)
        plan = self._secure(plan)
        rounds = POLISH_ROUNDS * sum(slot.pin is None for slot in plan.slots())
        pinned = self.search.polish(plan, rounds, POLISH_EFFORT).pinned()
        for _ in range(MOST_RECHECKS):
            if not (better := recheck(self.problem, pinned)):
                return pinned
            pinned = self.search.polish(self._load(better), SHORT_PATIENCE, RECHECK_EFFORT).pinned()
        return recheck(self.problem, pinned) or pinned

    def _load(self, pinned: list[Slot]) -> Plan:
        plan = rebuild(self.problem, pinned, self.homes)
        plan.quotas = self.quotas
        return plan

    def _fill(self, plan: Plan, style: Style, last: int | None = None) -> None:
        """Earliest deadline first, for the levels up to `last`."""
        items = [item for item in self.problem.items if last is None or item.level <= last]
        items.sort(key=lambda item: _turn(item, LAST_DEADLINE))
        go_home(plan, items)
        for item in items:
            self.search.fill(plan, item, style)

    @cached_property
    def _hopeful(self) -> int:
        """The last priority down to which no overload rules out meeting every deadline, or -1."""
        problem, needs = self.problem, [item.need for item in self.problem.items]
        for level in range(LAST_DEADLINE, -1, -1):
            if not any(overloads(problem, [item for item in problem.items if item.level <= level], needs)):
                return level
        return -1

    def _avoidably_late(self, plan: Plan) -> bool:
        return any(plan.lacks()[: LAST_DEADLINE + 1]) and any(plan.lacks()[: self._hopeful + 1])

    @cached_property
    def _exact(self) -> list[Slot] | None:
        return share_gaps(self.problem, [item for item in self.problem.items if item.level <= self._hopeful])

    def _secure(self, plan: Plan) -> Plan:
        if self.homes:
            everything = Walk(0, self.problem.can_wait - 1, SHORT_PATIENCE, self._effort(8), gentle=True)
            plan = self.search.walk(plan, everything)
        if self._avoidably_late(plan):
            deadlines = Walk(0, self._hopeful, DEADLINE_PATIENCE, self._effort(1.5), roam=True)
            plan = self._attempt(plan, deadlines)
            if self._avoidably_late(plan) and self._exact:
                start = self._load([])
                for slot in sorted(self._exact, key=lambda slot: (slot.place.end, slot.place.start)):
                    start.try_add(slot)
                plan = self._attempt(plan, deadlines._replace(effort=self._effort(2)), start)
        for level in range(self.problem.can_wait):
            lacks = plan.lacks()
            if lacks[level]:
                late = any(lacks[: LAST_DEADLINE + 1])
                effort = self._effort(1 + sum(map(bool, lacks[level:])))
                if not late:
                    plan = self._attempt(plan, Walk(level, level, PATIENCE, effort, roam=True))
                patience = PATIENCE if level <= LAST_DEADLINE else SHORT_PATIENCE
                plan = self._attempt(plan, Walk(level, level, patience, effort // 2))
        return plan

    def _effort(self, parts: float) -> int:
        """One part of the effort that is left."""
        return int(max(RECHECK_EFFORT, (SECURING_EFFORT - self.search.effort) / parts))

    def _attempt(self, plan: Plan, walk: Walk, start: Plan | None = None) -> Plan:
        """Walk with the later levels out of the way, put them back, and keep the result if it lacks less."""
        if not any(plan.lacks()[walk.first : walk.last + 1]):
            return plan
        trial = start or plan.copy()
        trial.remove([slot for slot in trial.slots() if slot.place.item.level > walk.last])
        self._fill(trial, LONGEST_FIRST, walk.last)
        if walk.first == 0 and not self.homes:
            afresh = self._load([])
            self._fill(afresh, FIRST_FIT, walk.last)
            trial = min(trial, afresh, key=lambda plan: sum(plan.lacks()[: walk.last + 1]))
        trial = self.search.walk(trial, walk)
        # What stood before is the best guess for the later levels.
        go_home(trial, self.problem.items)
        for slot in plan.slots():
            if slot.place.item.level > walk.last and slot.pin is None:
                trial.try_add(slot)
        self._fill(trial, KIND)
        return min(plan, trial, key=Plan.lacks)


def recheck(problem: Problem, pinned: list[Slot]) -> list[Slot] | None:
    """A plan that lacks less, if a short search finds one. It depends on nothing but the pieces given.

    It also makes sure that no job is late which lesser work could make way for, and that no free time
    is left which anything could use.
    """
    before, search = rebuild(problem, pinned, pinned), Search()
    if not any(before.lacks()) and not any(before.left):
        return None
    plan = search.walk(before, Walk(0, problem.can_wait - 1, SHORT_PATIENCE, RECHECK_EFFORT, gentle=True))
    plan = rebuild(problem, plan.pinned(), plan.pinned())
    items = sorted(problem.items, key=lambda item: (item.level, _turn(item, -1)))
    for item in items:
        for style in (LONGEST_FIRST, FIRST_FIT):
            if plan.left[item.index] and item.level <= OVERDUE:
                plan = min(plan, _make_way(search, plan, item, style), key=Plan.lacks)
    for item in items:
        search.fill(plan, item, KIND)
    gained = plan.lacks() < before.lacks() or (
        plan.lacks() == before.lacks() and sum(plan.left) < sum(before.left)
    )
    return plan.pinned() if gained else None


def _make_way(search: Search, plan: Plan, item: Item, style: Style) -> Plan:
    trial = plan.copy()
    days = {place.day for place in plan.problem.places[item.index]}
    lesser = [slot for slot in plan.slots() if slot.place.item.level > item.level and slot.place.day in days]
    if not lesser and style is LONGEST_FIRST:
        search.fill(trial, item, style)
        return trial
    trial.remove([slot for slot in lesser if style is LONGEST_FIRST or slot.place.item.kind == "goal"])
    search.fill(trial, item, style)
    if trial.left[item.index] == plan.left[item.index]:
        return plan
    go_home(trial, sorted(plan.problem.items, key=lambda item: item.level))
    return trial


def _turn(item: Item, alike: int) -> tuple[int, int, int, int]:
    level = -1 if item.kind == "overdue" else max(alike, item.level)
    return level, item.window.end, -item.weight, -item.least
