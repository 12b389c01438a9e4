import pytest

from jigu import JiguError
from jigu.data.records import Course, Event, Fact, Reminder, Todo

WEEKLY = {"unit": "week"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"op": "add_todos", "title": "x"}, "是不是想写 add_todo"),
        ({"op": "add_todo", "title": "x", "deadline": "2026-10-16"}, "没有 deadline 这个字段"),
        ({"op": "add_todo"}, "缺少 title"),
        ({"op": "add_todo", "title": " \x1b "}, "title：不能是空的"),
        ({"op": "add_todo", "title": "x", "minutes": -5}, "minutes 不能小于 1"),
        ({"op": "add_todo", "title": "x", "minutes": True}, "minutes 要是整数"),
        ({"op": "add_todo", "title": "x", "due": "2026-11-31T10:00"}, "2026-11-31 这一天不存在"),
        ({"op": "add_todo", "title": "x", "due": "9999-12-31T24:00"}, "太远了"),
        ({"op": "add_todo", "title": "x", "due": "2026-10-16T10:00+08:00"}, "不是时间"),
        ({"op": "add_todo", "title": "x", "due": "2026-10-16", "earliest": "2026-10-17T08:00"}, "早于截止"),
        ({"op": "add_todo", "title": "x", "priority": "urgent"}, "priority 只能是"),
        ({"op": "add_todo", "title": "x", "repeat": WEEKLY}, "要有截止时间"),
        (
            {"op": "add_event", "title": "x", "start": "2026-10-16T10:00", "end": "2026-10-16T09:00"},
            "晚于开始",
        ),
        ({"op": "add_course", "name": "x", "weekday": "mon", "start": "10:00", "end": "09:00"}, "晚于开始"),
        ({"op": "add_course", "name": "x", "weekday": "mon", "start": 8, "end": 9}, "不是时刻"),
        ({"op": "add_course", "name": "x", "weekday": "mon"}, "要有节次"),
        ({"op": "add_goal", "title": "x", "per_week": 8}, "per_week 不能大于 7"),
        ({"op": "set_term", "start": "2026-09-09", "weeks": 18}, "周一是 2026-09-07"),
        ({"op": "set_routine", "min_block": 200}, "不能超过最长时长"),
        ({"op": "set_routine", "wake": "08:00", "sleep": "08:00"}, "醒着的时间"),
        ({"op": "finish_todo", "id": 7}, "没有 7 号待办"),
        ({"op": "finish_todo", "id": 10**30}, "号待办"),
        ({"op": "change_course", "course": "高等数学", "weekday": "tue"}, "一周不止一次"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(student, line, cause):
    before = student.store.journal.last_entry()
    with pytest.raises(JiguError, match=cause):
        student.jigu.apply([{"op": "add_todo", "title": "好的那条"}, line])
    assert student.store.journal.last_entry() == before
    assert student.all(Todo) == []


def test_a_title_is_stored_as_typed_less_control_characters(student):
    student.do("add_todo", title="lab_3 <v2> [bold]'; DROP TABLE records;--\x1b\n下")
    assert student.all(Todo)[0].title == "lab_3 <v2> [bold]'; DROP TABLE records;-- 下"


def test_a_deadline_given_as_a_day_is_its_last_minute(student):
    student.do("add_todo", title="论文", due="2026-10-16")
    assert str(student.all(Todo)[0].due) == "2026-10-16 23:59:00"


def test_finishing_a_repeating_todo_keeps_the_round_and_opens_the_next(student):
    student.do("add_todo", title="高数作业", due="2026-10-14T22:00", repeat=WEEKLY)
    student.do("finish_todo", id=1)
    assert [(str(todo.due.date()), bool(todo.done_at)) for todo in student.all(Todo)] == [
        ("2026-10-21", False),
        ("2026-10-14", True),
    ]


def test_a_missed_round_stays_until_the_next_is_overdue_too(student):
    student.do("add_todo", title="高数作业", due="2026-10-14T22:00", repeat=WEEKLY)
    (todo,) = student.all(Todo)
    dues = [todo.current_due(student.at(f"2026-10-{day}T10:00").now).day for day in (15, 21, 22)]
    assert dues == [14, 14, 21]


def test_a_move_keeps_the_length(student):
    student.do("add_event", title="组会", start="2026-10-15T19:00", end="2026-10-15T20:30")
    student.do("change_event", id=1, start="2026-10-16T16:00")
    assert student.day("2026-10-16") == ["16:00-17:30 组会"]


def test_moving_one_occurrence_leaves_the_series(student):
    student.do("add_event", title="排练", start="2026-10-17T19:00", repeat=WEEKLY)
    student.do("change_event", id=1, on="2026-10-24", start="2026-10-25T15:00")
    assert [student.day(f"2026-10-{day}") for day in (17, 24, 25, 31)] == [
        ["19:00-20:00 排练"],
        [],
        ["15:00-16:00 排练"],
        ["19:00-20:00 排练"],
    ]


def test_a_weekly_item_moved_to_another_weekday_repeats_there(student):
    student.do("add_reminder", title="倒垃圾", at="2026-10-14T20:00", repeat=WEEKLY | {"weekdays": ["thu"]})
    assert student.all(Reminder)[0].at.day == 15
    student.do("change_reminder", id=1, at="2026-10-16T20:00")
    assert student.all(Reminder)[0].next_firing(student.at("2026-10-17T00:00").now).day == 23


def test_an_all_day_event_runs_from_midnight_to_midnight(student):
    student.do("add_event", title="回家", start="2026-10-17T09:00", end="2026-10-18T12:00", all_day=True)
    (event,) = student.all(Event)
    assert (str(event.start), str(event.end)) == ("2026-10-17 00:00:00", "2026-10-19 00:00:00")


def test_a_fact_replaces_the_older_one_on_its_subject(student):
    for text, subject in (("住在梅园", "住处"), ("不吃牛肉", None), ("住在竹园", "住处"), ("不吃牛肉", None)):
        student.do("add_fact", text=text, subject=subject)
    assert [fact.text for fact in student.store.in_force(Fact)] == ["不吃牛肉", "住在竹园"]


def test_renaming_a_course_carries_its_one_off_changes_along(student):
    student.do("cancel_class", course="高等数学", day="2026-10-19")
    student.do("change_course", course="高等数学", name="微积分")
    assert (student.day("2026-10-19"), student.day("2026-10-21")) == ([], ["08:00-09:40 微积分"])


def test_one_weekly_meeting_can_be_deleted_alone(student):
    student.do("delete_course", course="高等数学", on="mon")
    assert [course.weekday for course in student.all(Course) if course.name == "高等数学"] == ["wed"]


def test_an_id_is_never_used_again(student):
    student.do("add_todo", title="一")
    student.do("delete_todo", id=1)
    student.do("add_todo", title="二")
    assert student.all(Todo)[0].id == 2
