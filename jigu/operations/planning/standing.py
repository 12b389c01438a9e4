"""The blocks that the planner may not move: those pinned, and one under way."""

from datetime import date

from jigu.data.agenda import agenda
from jigu.data.records import DayLimit, Goal, Routine, Todo, Work
from jigu.operations.context import Context, Editor
from jigu.operations.planning.workload import Workload
from jigu.timetable import APPOINTMENTS, WORK, BlockKind, free_spans, part_on


def standing_work(context: Context, first: date, last: date) -> list[Work]:
    """The blocks that count toward their days whatever is planned: pinned, under way, or worked."""
    now, workload = context.now, Workload(context)
    blocks = context.store.find(Work, first, last)
    return [b for b in blocks if (b.pinned or b.start < now) and (b.end > now or workload.credit(b))]


def cap_on(context: Context, day: date) -> int:
    limit = next(iter(context.store.find(DayLimit, day, day)), None) or context.store.only(Routine)
    return limit.max_work_minutes


def margins(routine: Routine) -> dict[BlockKind, int]:
    """The distance that work keeps from each kind of block."""
    return dict.fromkeys(APPOINTMENTS, routine.buffer_minutes) | dict.fromkeys(WORK, routine.break_minutes)


def release_untrue(editor: Editor, *, cut_today: bool = False) -> None:
    """Unpin each pinned block, and cut at now a block under way, if it can no longer hold."""
    now = editor.now
    for block in sorted(editor.store.find(Work, editor.today), key=lambda block: block.start, reverse=True):
        if block.start < now < block.end:
            if cut_today or block.worked is not None or not _holds(editor, block):
                editor.put(block.but(end=now))
        elif block.start >= now and block.pinned and not _holds(editor, block):
            editor.put(block.but(pinned=False))


def _holds(editor: Editor, block: Work) -> bool:
    rest = part_on(block.day, max(block.start, editor.now), block.end)
    (day,) = agenda(editor.store, block.day, block.day, work=())
    gaps = free_spans([day.table], margins(editor.store.only(Routine)))
    if not day.planned or (rest and all(gap.overlap(rest) < rest.minutes for gap in gaps)):
        return False
    if sum(b.minutes for b in standing_work(editor, block.day, block.day)) > cap_on(editor, block.day):
        return False
    workload = Workload(editor)
    if block.start < editor.now and not workload.was_shown(block):
        return False
    if block.kind == "goal":
        return editor.store.get(Goal, block.item) is not None
    todo = editor.store.get(Todo, block.item)
    return todo is not None and todo.done_at is None and _is_needed(editor, workload, todo, block)


def _is_needed(editor: Editor, workload: Workload, todo: Todo, block: Work) -> bool:
    round_ = workload.round_of(todo, block)
    if round_ is None or (round_.due and editor.now < round_.due < block.end):
        return False
    if round_.earliest and block.start < round_.earliest:
        return False
    promised = sum(
        other.minutes if other.end > editor.now else workload.credit(other)
        for other in workload.blocks(round_)
        if other.pinned or other.start < editor.now
    )
    return promised <= round_.minutes
