"""The pieces of one lane, in order but without start times: they slide to make room for another."""

from typing import NamedTuple

from jigu.planner.problem import Place
from jigu.planner.sizes import mark_down, mark_up


class Slot(NamedTuple):
    place: Place
    size: int
    # The start of a piece that may not slide.
    pin: int | None = None


class Opening(NamedTuple):
    """The time that a piece put at this position could use, with all its neighbours slid away."""

    position: int
    start: int
    end: int


class Layout(NamedTuple):
    free_from: int
    cost: float
    starts: tuple[int, ...]


class Lane:
    """Immutable, so that plans can share it. Check `feasible` before using anything else."""

    __slots__ = ("_latest", "_layout", "end", "feasible", "openings", "rest", "slots", "start", "widest")

    def __init__(self, start: int, end: int, rest: int, slots: tuple[Slot, ...] = ()) -> None:
        self.start, self.end, self.rest, self.slots = start, end, rest, slots
        self._layout: Layout | None = None
        self._latest: list[int] = []
        limit = end
        for place, size, pin in reversed(slots):
            limit = min(limit, place.end)
            latest = mark_down(limit - size) if pin is None else pin
            self.feasible = place.start <= latest <= limit - size
            if not self.feasible:
                return
            self._latest.insert(0, latest)
            limit = latest - rest
        self.feasible = True
        self.openings: list[Opening] = []
        self.widest = 0
        cursor = start
        for position, (place, size, pin) in enumerate(slots):
            cursor = mark_up(cursor)
            self._note(position, cursor, self._latest[position] - rest)
            cursor = (max(cursor, place.first) if pin is None else pin) + size + rest
        self._note(len(slots), mark_up(cursor), end)

    def _note(self, position: int, start: int, end: int) -> None:
        if start < end:
            self.openings.append(Opening(position, start, end))
            self.widest = max(self.widest, end - start)

    def holding(self, slots: tuple[Slot, ...]) -> "Lane":
        return Lane(self.start, self.end, self.rest, slots)

    def plus(self, position: int, slot: Slot) -> "Lane":
        return self.holding((*self.slots[:position], slot, *self.slots[position:]))

    def layout(self) -> Layout:
        """The cheapest start times, and of those the earliest."""
        if self._layout is None:
            partial = [Layout(self.start, 0, ())]
            for (place, size, pin), latest in zip(self.slots, self._latest, strict=True):
                options = []
                for free_from, cost, starts in partial:
                    first = max(mark_up(free_from), place.first) if pin is None else pin
                    if free_from <= first <= latest:
                        options += [
                            Layout(
                                start + size + self.rest, cost + place.price(start, size), (*starts, start)
                            )
                            for start in place.starts(first, latest, size)
                        ]
                # To end later is worth it only at a lower cost.
                partial = []
                for option in sorted(options):
                    if not partial or option.cost < partial[-1].cost:
                        partial.append(option)
            self._layout = partial[-1]
        return self._layout
