from datetime import date, timedelta

import pytest

from jigu.data.records import Work
from jigu.errors import JiguError
from tests.support.planned import (
    FRIDAY,
    SATURDAY,
    SUNDAY,
    THURSDAY,
    WEDNESDAY,
    ahead,
    minutes_ahead,
    plan_a_report,
)
from tests.support.student import Student


@pytest.fixture
def planned(student):
    plan_a_report(student).do("set_routine", max_work_minutes=360)
    return student


def pinned(student, title):
    return [f"{block.start:%FT%R}" for block in ahead(student, title) if block.pinned]


def test_a_moved_block_is_pinned_through_every_replan_and_today_stays_clear(planned):
    before = planned.all(Work)
    reply = planned.do("move_block", todo=1, to=f"{THURSDAY}T19:10")
    assert "19:10-21:10（原来：今天 13:00-15:00）" in reply and "都来得及" in reply
    planned.do("add_todo", title="作业", due=f"{THURSDAY}T23:00", minutes=200)
    planned.do("make_plan", first=WEDNESDAY, last=SUNDAY, replan=True)
    assert pinned(planned, "报告") == [f"{THURSDAY}T19:10"]
    assert ahead(planned, "报告")[0].day.day > 14 and minutes_ahead(planned, "报告") == 300
    while planned.all(Work) != before:
        planned.do("undo")


def test_a_block_asked_for_as_a_class_ends_keeps_the_buffer(planned):
    planned.do("move_block", todo=1, to=f"{THURSDAY}T15:40")
    assert pinned(planned, "报告") == [f"{THURSDAY}T15:50"]


def test_a_day_alone_keeps_the_time_and_hours_take_the_first_room(planned):
    planned.do("move_block", todo=1, to_day=FRIDAY)
    planned.do("move_block", goal=1, to_day="2026-10-20", to_hours="18:00-24:00")
    assert pinned(planned, "报告") == [f"{FRIDAY}T13:00"]
    assert pinned(planned, "跑步")[0] >= "2026-10-20T19:00"


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        (f"{WEDNESDAY}T08:00", "已经过去"),
        (f"{THURSDAY}T14:30", "数据结构"),
        (f"{THURSDAY}T03:00", "睡"),
        (f"{SATURDAY}T09:00", "截止"),
        ("2028-01-01T09:00", "最多能排到"),
    ],
)
def test_a_move_that_breaks_a_rule_is_refused_with_the_rule(planned, to, cause):
    before = planned.all(Work)
    with pytest.raises(JiguError, match=cause):
        planned.do("move_block", todo=1, to=to)
    assert planned.all(Work) == before


def test_pinned_work_stays_within_the_cap_and_one_sitting_a_day(planned):
    planned.do("limit_day", first=FRIDAY, max_work_minutes=60)
    with pytest.raises(JiguError, match="最多排 60"):
        planned.do("move_block", todo=1, to_day=FRIDAY)
    first, second, *_ = ahead(planned, "跑步")
    planned.do("pin_block", goal=1, on=second.day)
    with pytest.raises(JiguError, match="已经有一次"):
        planned.do("move_block", goal=1, on=first.day, to_day=second.day)


@pytest.mark.parametrize(
    "change",
    [
        {"op": "add_event", "title": "面试", "start": f"{WEDNESDAY}T15:05"},
        {"op": "limit_day", "first": WEDNESDAY, "max_work_minutes": 0},
        {"op": "set_routine", "nap": "13:00-14:00"},
    ],
)
def test_a_pin_gives_way_only_to_a_later_wish_and_that_is_said(planned, change):
    planned.do("pin_block", todo=1)
    assert "今天 13:00-15:00（固定）" in planned.jigu.apply([change]).text
    assert pinned(planned, "报告") == [] and minutes_ahead(planned, "报告") == 300


def test_blocks_of_different_lengths_swap(planned):
    planned.do("move_block", goal=1, to=f"{WEDNESDAY}T15:10")
    planned.do("swap_blocks", todo=1, other_goal=1)
    assert planned.day(WEDNESDAY, "todo", "goal") == ["13:00-13:30 跑步", "15:10-17:10 报告"]


def test_a_dropped_sitting_is_not_made_up_and_the_reply_says_so(planned):
    count = len(ahead(planned, "跑步"))
    assert "跑步这周少 1 次" in planned.do("drop_block", goal=1)
    assert len(ahead(planned, "跑步")) == count - 1


@pytest.mark.parametrize("day", [WEDNESDAY, THURSDAY])
def test_a_todo_dropped_from_a_day_goes_to_other_days(planned, day):
    planned.do("drop_block", todo=1, on=day)
    assert planned.day(day, "todo") == [] and minutes_ahead(planned, "报告") == 300


def test_dropping_a_block_under_way_keeps_what_was_done(planned):
    planned.at(f"{WEDNESDAY}T13:40").do("drop_block", hours="13:00-14:00")
    assert planned.day(WEDNESDAY, "todo")[0] == "13:00-13:40 报告"
    assert minutes_ahead(planned, "报告") == 260


def test_a_light_day_holds_half_and_names_where_the_rest_went(student):
    student.do("add_todo", title="论文", due=f"{SUNDAY}T23:59", minutes=900)
    student.do("make_plan", first=WEDNESDAY)
    usual = minutes_ahead(student, "论文")
    reply = student.do("lighten_day", first=WEDNESDAY)
    assert 0 < minutes_ahead(student, "论文") <= usual / 2
    assert "挪到了还没排的日子" in reply


@pytest.mark.parametrize("night", ["2026-10-15", "2026-10-18"])
def test_pinned_blocks_keep_their_break_across_midnight(home, night):
    morrow = str(date.fromisoformat(night) + timedelta(1))
    with Student(home) as student:
        student.do("set_routine", wake="10:00", sleep="02:00")
        for number, start in enumerate((f"{night}T23:00", f"{morrow}T00:00"), 1):
            student.do("add_todo", title=f"作业{number}")
            student.do("move_block", todo=number, to=start)
        assert student.day(morrow, "todo") == ["00:10-01:10 作业2"]
        student.do("set_routine", break_minutes=30)
        assert [block.title for block in student.all(Work) if block.pinned] == ["作业1"]


def test_a_late_sleepers_block_moved_to_a_day_lands_after_waking(home):
    with Student(home) as student:
        student.do("set_routine", wake="10:00", sleep="02:00")
        student.do("add_todo", title="作业")
        student.do("move_block", todo=1, to_day="2026-10-16")
        assert student.day("2026-10-16", "todo") == ["10:00-11:00 作业"]
