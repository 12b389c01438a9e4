"""Seeded student weeks that can be solved: a legal plan is dealt first, and the todos are read off it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from jigu.data.values import WEEKDAYS, Priority, format_clock, format_hours, format_moment
from jigu.planner.request import Job, Limits, Request, Sittings
from jigu.planner.sizes import MARK, mark_down, mark_up
from jigu.timetable import APPOINTMENTS, DAY, Block, DayTable, Span, free_spans, moment_at

MONDAY = date(2026, 9, 14)
LOOK_AHEAD = 7
# The share of a brim-full plan that each family keeps.
FULLNESS = {"ordinary": (0.45, 0.65), "tight": (0.97, 1.0), "overloaded": (0.75, 0.9)}
PERIODS = (Span(480, 580), Span(600, 700), Span(810, 910), Span(930, 1030), Span(1130, 1230))
MEALS = (Span(715, 770), Span(1050, 1105))
HOURS = (Span(450, 720), Span(780, 1050), Span(1110, 1350))
PRIORITIES: tuple[Priority, ...] = ("high", "normal", "normal", "low")


def make_week(family: str, seed: int, days: int = 7) -> Request:
    """`days` of work from a Monday morning, and the look-ahead days after them.

    Every deadline can be met, with all sittings and preferred hours; in an overloaded week, the high ones.
    """
    random = Random(f"{family}/{seed}")
    limits = Limits(*(random.choice(some) for some in ((25, 30, 40), (90, 120), (5, 10, 15), (10, 15))))
    tables, cap = _tables(random, days), random.choice((360, 420, 480))
    empty = Request(random.choice((400, 400, 612)), tables, [cap] * len(tables), limits)
    full = list(_deal(random, empty, days))
    pieces = sorted(random.sample(full, round(len(full) * random.uniform(*FULLNESS[family]))))
    goals = ("晨跑", "背单词") if family == "ordinary" else ("晨跑",)
    sittings = [week for name in goals for week in _take_goal(random, empty, pieces, name)]
    jobs = list(_take_jobs(random, pieces, days, spare_days=2 if family == "ordinary" else 0))
    if family == "overloaded":
        jobs = [replace(job, priority="high") for job in jobs]
        jobs += [
            Job(f"选做{n}", 150, random.randint(1, days) * DAY - 1, priority="low") for n in range(2 * days)
        ]
    return replace(empty, jobs=jobs, sittings=sittings)


def _tables(random: Random, days: int) -> list[DayTable]:
    wake, sleep = random.choice((420, 450)), random.choice((1380, 1410))
    routine = [Block(0, wake, "睡觉", "sleep"), Block(sleep, DAY, "睡觉", "sleep")]
    routine += [Block(*meal, "吃饭", "meal") for meal in MEALS]
    classes = random.sample(
        [(weekday, span) for weekday in range(5) for span in PERIODS], random.randint(11, 16)
    )
    tables = []
    for day in range(days + LOOK_AHEAD):
        blocks = routine + [
            Block(*span, "专业课", "course") for weekday, span in classes if weekday == day % 7
        ]
        roomy = [gap for gap in free_spans([DayTable(blocks)]) if gap.minutes > 120]
        if day < days and roomy and random.random() < 0.6:
            gap = random.choice(roomy)
            start = random.randint(gap.start, gap.end - 90)
            blocks.append(Block(start, start + random.choice((50, 90)), "社团活动", "event"))
        tables.append(DayTable(blocks))
    return tables


def _deal(random: Random, request: Request, days: int) -> Iterator[Span]:
    """Pieces that fill each day to its cap, or else all its gaps."""
    limits, room = request.limits, list(request.caps)
    gaps = free_spans(request.days[:days], dict.fromkeys(APPOINTMENTS, limits.buffer_minutes))
    random.shuffle(gaps)
    for gap in gaps:
        start, day = mark_up(max(gap.start, request.now)), gap.start // DAY
        while (most := mark_down(min(gap.end - start, room[day], limits.max_block))) >= limits.min_block:
            size = min(most, random.randrange(limits.min_block, limits.max_block + 30, MARK))
            yield Span(start, start + size)
            start += size + limits.break_minutes
            room[day] -= size


def _within(piece: Span, hours: Span | None) -> bool:
    return hours is None or hours.start <= piece.start % DAY <= hours.end - piece.minutes


def _take_goal(random: Random, request: Request, pieces: list[Span], name: str) -> list[Sittings]:
    """Turn as many pieces of each week into sittings, and take them off the list."""
    hours, weeks = random.choice((*HOURS, None)), len(request.days) // 7
    by_day = {
        piece.start // DAY: piece
        for piece in sorted(pieces, key=lambda p: -p.minutes)
        if _within(piece, hours)
    }
    choices = [[piece for day, piece in by_day.items() if day // 7 == week] for week in range(weeks - 1)]
    count = min(random.randint(2, 4), *map(len, choices))
    for some in choices:
        for piece in sorted(some, key=lambda piece: piece.minutes)[:count]:
            pieces.remove(piece)
    minutes = request.limits.min_block
    return [
        Sittings(f"{name}:{week}", count, minutes, frozenset(range(7 * week, 7 * week + 7)), hours)
        for week in range(weeks if count else 0)
    ]


def _take_jobs(random: Random, pieces: list[Span], days: int, spare_days: int) -> Iterator[Job]:
    while pieces:
        first = pieces.pop(0)
        hours = next((hours for hours in HOURS if _within(first, hours) and random.random() < 0.4), None)
        whole = random.random() < 0.35
        near = [p for p in pieces if p.start < first.start + (1 + spare_days) * DAY and _within(p, hours)]
        own = [first, *random.sample(near, 0 if whole else min(len(near), random.randrange(4)))]
        pieces[:] = [piece for piece in pieces if piece not in own]
        end = max(own).end
        due = random.choice((end + random.randrange(90), end - end % DAY + DAY - 1))
        yield Job(
            f"作业{len(pieces)}",
            sum(piece.minutes for piece in own),
            due=min(due + random.randint(0, spare_days) * DAY, days * DAY - 1),
            earliest=random.choice((None, None, None, first.start - first.start % DAY, first.start - 20)),
            priority=random.choice(PRIORITIES),
            prefer=hours,
            splittable=not whole,
        )


def moment(minute: int) -> str:
    return format_moment(moment_at(MONDAY, minute))


def operations(request: Request) -> Iterator[dict[str, object]]:
    """A week from `make_week` as lines for `jigu apply`."""
    morning, evening = request.days[0].of_kind(["sleep"])
    yield {"op": "set_term", "start": (MONDAY - timedelta(7)).isoformat(), "weeks": 20}
    yield {
        "op": "set_routine",
        "wake": format_clock(morning.end),
        "sleep": format_clock(evening.start),
        "meals": [format_hours(meal) for meal in MEALS],
        "max_work_minutes": request.caps[0],
        **vars(request.limits),
    }
    for day, table in enumerate(request.days):
        for block in table.of_kind(["event"]):
            start, end = (moment(day * DAY + minute) for minute in block.span)
            yield {"op": "add_event", "title": block.title, "start": start, "end": end}
        for block in table.of_kind(["course"]) if day < 7 else ():
            start, end = map(format_clock, block.span)
            yield {
                "op": "add_course",
                "name": block.title,
                "weekday": WEEKDAYS[day],
                "start": start,
                "end": end,
            }
    for job in request.jobs:
        times = {
            name: moment(at) for name, at in (("due", job.due), ("earliest", job.earliest)) if at is not None
        }
        todo = {
            "title": job.key,
            "minutes": job.minutes,
            "priority": job.priority,
            "splittable": job.splittable,
        }
        yield {"op": "add_todo", **todo, **times, **_prefer(job.prefer)}
    for goal in request.sittings:
        title, week = goal.key.split(":")
        if week == "0":
            yield {
                "op": "add_goal",
                "title": title,
                "per_week": goal.count,
                "minutes": goal.minutes,
                **_prefer(goal.prefer),
            }


def _prefer(hours: Span | None) -> dict[str, str]:
    return {"prefer": format_hours(hours)} if hours else {}
