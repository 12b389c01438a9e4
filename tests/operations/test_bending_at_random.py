"""Whatever is reported and edited, in whatever order, the saved plan keeps its rules."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest

from jigu.errors import JiguError
from tests.support.saved_plan_rules import violations

STEPS = 30


def any_step(pick, now):
    item = pick.choice([{"todo": 1}, {"todo": 2}, {"todo": 3}, {"goal": 1}])
    day = now.date() + timedelta(pick.randrange(4))
    at = f"{day}T{pick.randrange(7, 23)}:{pick.choice(['00', '30'])}"
    steps = [
        ("move_block", item | {"to": at}),
        ("move_block", item | {"to_day": day}),
        ("move_block", item | {"later_by": pick.choice([-60, 30])}),
        ("pin_block", {"on": day}),
        ("unpin_block", {}),
        ("swap_blocks", item | {"other_todo": pick.randint(1, 3)}),
        ("drop_block", item | {"on": pick.choice([day, None])}),
        ("lighten_day", {"first": day}),
        ("report_work", item | {"percent": pick.choice([0, 50, 100])}),
        ("report_work", item | {"minutes": pick.choice([20, 45, 150])}),
        ("report_remaining", {"id": pick.randint(1, 3), "minutes": pick.choice([20, 90, 200])}),
        ("report_time_spent", {"extra": 30}),
        ("confirm_day", {"skipped": [1]}),
        ("add_event", {"title": "会", "start": at}),
        ("set_routine", {"max_block": pick.choice([60, 120]), "break_minutes": pick.choice([10, 20])}),
        ("change_goal", {"id": 1, "per_week": pick.randint(1, 4), "minutes": pick.choice([30, 45])}),
        ("undo", {}),
    ]
    return pick.choice(steps)


@pytest.mark.parametrize("seed", range(3))
def test_the_rules_hold_after_every_step(student, seed):
    pick = random.Random(seed)
    student.do("add_todo", title="报告", due="2026-10-17T23:59", minutes=300)
    student.do("add_todo", title="作业", due="2026-10-16T12:00", minutes=90, repeat={"unit": "week"})
    student.do("add_todo", title="论文", due="2026-10-19T20:00", minutes=400)
    student.do("add_goal", title="跑步", per_week=3)
    student.do("make_plan", first="2026-10-14", last="2026-10-22")
    done = []
    for _ in range(STEPS):
        student.at(student.now + timedelta(minutes=pick.choice([0, 25, 240])))
        op, arguments = any_step(pick, student.now)
        with suppress(JiguError):
            student.do(op, **arguments)
            student.do("show_agenda", first=student.now.date(), last="2026-10-25")
            done.append((str(student.now), op, arguments))
            assert violations(student.store, student.now) == [], done[-3:]
    assert len(done) > STEPS / 3
