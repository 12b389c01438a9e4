"""Steps that the tests of saved plans share."""

from jigu.data.records import Work
from tests.support.saved_plan_rules import violations

WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = (f"2026-10-{day}" for day in range(14, 19))


def plan_a_report(student):
    """Todo 1 needs five hours by Friday, the first two on Wednesday at 13:00. Goal 1 is a run."""
    student.jigu.apply(
        [
            {"op": "add_todo", "title": "报告", "due": f"{FRIDAY}T23:59", "minutes": 300},
            {"op": "add_goal", "title": "跑步", "per_week": 3, "minutes": 30},
            {"op": "set_routine", "max_work_minutes": 150},
            {"op": "move_block", "todo": 1, "to": f"{WEDNESDAY}T13:00"},
            {"op": "make_plan", "first": WEDNESDAY, "last": SUNDAY},
            {"op": "unpin_block", "todo": 1},
        ]
    )
    return student


def ahead(student, title):
    assert violations(student.store, student.now) == []
    blocks = (block for block in student.all(Work) if block.title == title and block.start >= student.now)
    return sorted(blocks, key=lambda block: block.start)


def minutes_ahead(student, title):
    return sum(block.minutes for block in ahead(student, title))
