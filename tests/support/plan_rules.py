"""The rules that every plan obeys, checked from the request alone and with none of the planner's code."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jigu.planner.request import Job, Piece, Request, Sittings, Solution
from jigu.timetable import APPOINTMENTS, DAY, WORK


def violations(request: Request, solution: Solution) -> list[str]:
    pieces = solution.pieces
    known = {item.key for item in (*request.jobs, *request.sittings)}
    found = [f"{piece} is unknown" for piece in pieces if piece.key not in known]
    found += _placement(request, pieces)
    for job in request.jobs:
        found += _job(request, solution, job)
    for goal in request.sittings:
        found += _goal(request, pieces, goal)
    return found


def minutes_of(pieces: Sequence[Piece], key: str | None = None) -> int:
    return sum(piece.end - piece.start for piece in pieces if key in (None, piece.key))


def on_days(pieces: Sequence[Piece], days: frozenset[int]) -> list[Piece]:
    return [piece for piece in pieces if piece.start // DAY in days]


def _busy(request: Request) -> Iterator[tuple[int, int]]:
    limits = request.limits
    for day, table in enumerate(request.days):
        for block in table.blocks:
            margin = limits.buffer_minutes * (block.kind in APPOINTMENTS)
            margin += limits.break_minutes * (block.kind in WORK)
            yield day * DAY + block.start - margin, day * DAY + block.end + margin


def _cap_left(request: Request, pieces: Sequence[Piece], day: int) -> int:
    fixed = sum(block.minutes for block in request.days[day].of_kind(WORK))
    cap = 0 if day in request.closed else max(0, request.caps[day] - fixed)
    return cap - minutes_of(on_days(pieces, frozenset({day})))


def _placement(request: Request, pieces: Sequence[Piece]) -> Iterator[str]:
    busy = list(_busy(request))
    for piece in pieces:
        if not request.now <= piece.start < piece.end <= len(request.days) * DAY:
            yield f"{piece} is in the past or past the last day"
        if piece.start // DAY != (piece.end - 1) // DAY:
            yield f"{piece} crosses midnight"
        if any(start < piece.end and piece.start < end for start, end in busy):
            yield f"{piece} is too near a fixed block"
    for before, after in pairwise(pieces):
        if after.start - before.end < request.limits.break_minutes:
            yield f"no break before {after}"
    for day in range(len(request.days)):
        if _cap_left(request, pieces, day) < 0:
            yield f"too much work on day {day}"


def _openings(request: Request, pieces: Sequence[Piece], first: int, last: int) -> Iterator[tuple[int, int]]:
    """The start, on a five-minute mark, and the greatest length of each piece that could be added."""
    rest, days = request.limits.break_minutes, len(request.days)
    busy = [*_busy(request), *((piece.start - rest, piece.end + rest) for piece in pieces)]
    busy += [(day * DAY, day * DAY) for day in range(1, days + 1)]
    cursor = max(first, request.now)
    for start, end in sorted(busy):
        cursor += -cursor % 5
        if cursor < min(start, last, days * DAY):
            yield cursor, min(min(start, last) - cursor, _cap_left(request, pieces, cursor // DAY))
        cursor = max(cursor, end)


def _job(request: Request, solution: Solution, job: Job) -> Iterator[str]:
    limits, horizon = request.limits, len(request.days) * DAY
    whole = not job.splittable or job.minutes < limits.min_block
    least, most = (job.minutes, job.minutes) if whole else (limits.min_block, limits.max_block)
    first, last = job.earliest or 0, job.due if job.due is not None and job.due > request.now else horizon
    for piece in (piece for piece in solution.pieces if piece.key == job.key):
        if piece.start < first or piece.end > last:
            yield f"{piece} is outside its window"
        if not least <= piece.end - piece.start <= most:
            yield f"{piece} does not last {least}-{most} minutes"
    missing = job.minutes - minutes_of(solution.pieces, job.key)
    owed = job.due is not None and job.due <= horizon
    reported = [shortfall.minutes for shortfall in solution.shortfalls if shortfall.key == job.key]
    if missing < 0 or reported != ([missing] if owed and missing else []):
        yield f"{job.key} lacks {missing} minutes, and {reported} are reported"
    if (owed or job.due is None) and least <= missing <= most:
        yielding = {goal.key for goal in request.sittings} if owed else set()
        others = [piece for piece in solution.pieces if piece.key not in yielding]
        if any(room >= missing for _, room in _openings(request, others, first, last)):
            yield f"{job.key} is short, yet one more piece would finish it"


def _goal(request: Request, pieces: Sequence[Piece], goal: Sittings) -> Iterator[str]:
    own = [piece for piece in pieces if piece.key == goal.key]
    days = {piece.start // DAY for piece in own}
    if len(days) < len(own) or len(own) > goal.count or not days <= goal.days:
        yield f"{goal.key} has too many sittings, or one on a wrong day"
    if any(piece.end - piece.start != goal.minutes for piece in own):
        yield f"a sitting of {goal.key} has the wrong length"
    if len(own) < goal.count:
        for start, room in _openings(request, pieces, 0, len(request.days) * DAY):
            if room >= goal.minutes and start // DAY in goal.days - days:
                yield f"{goal.key} lacks a sitting that fits at {start}"
