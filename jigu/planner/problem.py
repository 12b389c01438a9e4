"""A request, digested once: the gaps, what each day can still take, and where each item may go."""

from collections import Counter
from typing import NamedTuple

from jigu.planner import comfort
from jigu.planner.comfort import Zone
from jigu.planner.items import FIRST_WEEK, Item, items_of
from jigu.planner.request import Request
from jigu.planner.sizes import mark_down, mark_up, most_divisible, work_within
from jigu.timetable import APPOINTMENTS, DAY, WORK, Span, free_spans


class Gap(NamedTuple):
    """Free minutes of one day. Gaps less than a break apart share a lane, since their work must too."""

    start: int
    end: int
    day: int
    lane: int


class Place:
    """The part of a gap that one item may use, and what a piece costs there."""

    __slots__ = ("day", "end", "first", "fixed", "gap", "item", "lane", "rate", "slope", "start", "zones")

    def __init__(self, item: Item, gap: Gap, waited: int, zones: list[Zone]) -> None:
        self.item, self.gap, self.day, self.lane = item, gap, gap.day, gap.lane
        self.start, self.end = max(gap.start, item.window.start), min(gap.end, item.window.end)
        self.first = mark_up(self.start)
        by_minute, by_piece = comfort.WAITING[item.kind]
        self.rate: float = by_minute * waited
        self.fixed = comfort.PIECE + by_piece * waited * item.weight
        self.slope = comfort.OVERDUE_HOUR * item.weight / 60 if item.kind == "overdue" else 0
        self.zones: list[Zone] = []
        for zone in zones:
            if zone.start <= self.start and self.end <= zone.end:
                self.rate += zone.rate
            elif zone.start < self.end and self.start < zone.end:
                self.zones.append(zone)

    def price(self, start: int, size: int) -> float:
        cost, end = self.fixed + self.rate * size + self.slope * (start % DAY), start + size
        for low, high, rate in self.zones:
            if low < end and start < high:
                cost += rate * ((end if end < high else high) - (start if start > low else low))
        return cost

    def starts(self, first: int, last: int, size: int) -> list[int]:
        """The starts from `first` to `last` among which the cheapest is found."""
        found = [first]
        if self.zones and first < last:
            for low, high, _ in self.zones:
                found += [start for start in (mark_down(low - size), mark_up(high)) if first < start < last]
            found.append(last)
        return found


class Problem:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.rest = request.limits.break_minutes
        self.caps = [
            0 if day in request.closed else max(0, cap - sum(block.minutes for block in table.of_kind(WORK)))
            for day, (table, cap) in enumerate(zip(request.days, request.caps, strict=False))
        ]
        self.loads = [sum(b.minutes for b in table.of_kind(APPOINTMENTS | WORK)) for table in request.days]
        self.gaps = self._find_gaps()
        self.gaps_on: list[list[Gap]] = [[] for _ in request.days]
        for gap in self.gaps:
            self.gaps_on[gap.day].append(gap)
        self.items = items_of(request)
        # The levels before this one may move what the user has seen.
        self.can_wait = max(
            (item.level + 1 for item in self.items if item.kind == "goal"), default=FIRST_WEEK
        )
        zones = comfort.day_zones(request)
        self.places = [self._find_places(item, zones) for item in self.items]
        # What an item cannot get even with the days to itself is not searched for.
        self.asked = [item.need for item in self.items]
        for item in self.items:
            item.need = most_divisible(min(item.need, self._ceiling(item)), item.least, item.most)

    def _find_gaps(self) -> list[Gap]:
        request = self.request
        gaps: list[Gap] = []
        for start, end in free_spans(request.days, request.limits.margins):
            day, start = start // DAY, max(start, request.now)
            if start < end and day not in request.closed:
                lane = gaps[-1].lane + (start - gaps[-1].end >= self.rest) if gaps else 0
                gaps.append(Gap(start, end, day, lane))
        return gaps

    def _find_places(self, item: Item, zones: list[list[Zone]]) -> list[Place]:
        places: list[Place] = []
        for day in item.days:
            if self.caps[day] >= item.least:
                costly = [*zones[day], *comfort.item_zones(item, day)]
                for gap in self.gaps_on[day]:
                    if item.window.overlap(Span(gap.start, gap.end)) >= item.least:
                        places.append(Place(item, gap, day - places[0].day if places else 0, costly))
        return places

    def _ceiling(self, item: Item) -> int:
        by_day = Counter[int]()
        for place in self.places[item.index]:
            by_day[place.day] += work_within(place.end - place.start, item.least, item.most, self.rest)
        if item.kind == "goal":
            return len(by_day) * item.most
        return sum(min(minutes, self.caps[day]) for day, minutes in by_day.items())
