"""Earliest deadline first, first fit."""

from jigu.planner.request import Job, Piece, Request, Shortfall, Solution
from jigu.timetable import DAY, WORK, free_spans


def solve(request: Request) -> Solution:
    limits, horizon = request.limits, len(request.days) * DAY
    buffer, rest = limits.buffer_minutes, limits.break_minutes
    gaps = free_spans(request.days, {"course": buffer, "event": buffer, "todo": rest, "goal": rest})
    caps = [
        0 if day in request.closed else request.caps[day] - sum(b.minutes for b in table.of_kind(WORK))
        for day, table in enumerate(request.days)
    ]
    pieces: list[Piece] = []

    def place(key: str, size: int, first: int, last: int) -> bool:
        for gap in gaps:
            start = max(gap.start, first, request.now)
            start += -start % 5
            for other in sorted(pieces):
                if other.start - rest - size < start < other.end + rest:
                    start = other.end + rest + -(other.end + rest) % 5
            if start + size <= min(gap.end, last) and size <= caps[start // DAY]:
                pieces.append(Piece(start, start + size, key))
                caps[start // DAY] -= size
                return True
        return False

    def due(job: Job) -> int:
        return horizon + 1 if job.due is None else job.due

    shortfalls = []
    for job in sorted(request.jobs, key=due):
        count = -(-job.minutes // limits.max_block) if job.splittable else 1
        sizes = [(job.minutes + number) // count for number in range(count)]
        last = due(job) if due(job) > request.now else horizon
        missing = sum(size for size in sizes if not place(job.key, size, job.earliest or 0, last))
        if missing and due(job) <= horizon:
            shortfalls.append(Shortfall(job.key, missing, None, sizes[0]))
    for goal in request.sittings:
        wanted = goal.count
        for day in sorted(goal.days):
            wanted -= wanted > 0 and place(goal.key, goal.minutes, day * DAY, day * DAY + DAY)
    return Solution(tuple(sorted(pieces)), tuple(shortfalls))
