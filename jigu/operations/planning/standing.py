"""The blocks that the planner may not move: those pinned, and one under way."""

from jigu.data.agenda import agenda
from jigu.data.records import Goal, Todo, Work
from jigu.operations.context import Editor
from jigu.operations.planning.workload import Workload
from jigu.timetable import APPOINTMENTS, part_on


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
    if not day.planned or (rest and any(b.kind in {*APPOINTMENTS, "free"} for b in day.table.during(rest))):
        return False
    workload = Workload(editor)
    if block.start < editor.now and not workload.was_shown(block):
        return False
    if block.kind == "goal":
        return editor.store.get(Goal, block.item) is not None
    todo = editor.store.get(Todo, block.item)
    return todo is not None and todo.done_at is None and _is_needed(editor, workload, todo, block)


def _is_needed(editor: Editor, workload: Workload, todo: Todo, block: Work) -> bool:
    rounds = workload.rounds(todo, block.round or block.day)
    round_ = next((round_ for round_ in rounds if round_.mark == block.round), None)
    if round_ is None or (round_.due and editor.now < round_.due < block.end):
        return False
    if round_.earliest and block.start < round_.earliest:
        return False
    promised = sum(
        other.minutes if other.end > editor.now else workload.credit(other)
        for other in workload.blocks(round_)
        if other.pinned or other.start < editor.now
    )
    return promised <= todo.minutes
