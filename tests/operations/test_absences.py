import pytest

from jigu.data.records import Absence
from jigu.errors import JiguError
from tests.support.command import jigu

MATHS, DATA = "高等数学", "数据结构"
THURSDAYS = ["2026-09-10", "2026-09-17", "2026-09-24", "2026-10-08", "2026-10-15", "2026-10-22"]


def test_the_warning_comes_as_a_third_of_the_meetings_really_held_nears(student):
    # 18 Thursdays less National Day are 17, and a third of them is reached with the sixth.
    replies = [student.do("add_absence", first=day, course=DATA) for day in THURSDAYS]
    assert "缺勤 1 次，满 6 次到线（全学期 17 次的 1/3）" in replies[0]
    assert ["⚠️" in reply for reply in replies] == [False, False, False, True, True, True]
    assert "再缺 2 次" in replies[3] and "⚠️ 到线了" in replies[5]


def test_a_class_is_counted_once_and_leave_corrects_it(student):
    student.do("add_absence", first="2026-10-14")
    student.do("add_absence", first="2026-10-14", excused=True)
    assert [(a.course, a.excused) for a in student.all(Absence)] == [(MATHS, True)]
    assert student.day("2026-10-14") == ["08:00-09:40 高等数学"]


def test_there_is_no_absence_from_a_class_that_does_not_meet(student):
    with pytest.raises(JiguError, match="10月14日没有数据结构"):
        student.do("add_absence", first="2026-10-14", course=DATA)


def test_leave_from_a_class_that_is_then_cancelled_does_not_count(student):
    student.do("add_absence", first="2026-10-15", excused=True)
    student.do("cancel_class", course=DATA, day="2026-10-15")
    assert student.do("list_absences") == "这学期没记过缺勤或请假。"


def test_a_new_term_starts_from_nothing(student):
    student.do("add_absence", first="2026-10-14")
    student.do("set_term", start="2027-02-22", weeks=18)
    assert MATHS in student.do("list_absences")
    assert MATHS not in student.at("2027-03-01T09:00").do("list_absences")


def test_a_day_off_is_costed_and_not_saved(student):
    student.do("set_absence_limit", course=DATA, times=2)
    reply = student.do("preview_leave", first="2026-10-14", last="2026-10-19")
    # This morning's class is over, and physics meets in odd weeks.
    assert "会缺 2 次课" in reply and "大学物理" not in reply
    assert "数据结构：请假 1 次，满 2 次到线（请假也算）\n⚠️ 再缺 1 次" in reply
    assert student.all(Absence) == []


def test_a_course_has_its_own_limit_and_keeps_it_when_renamed(student):
    student.do("set_absence_limit", share="25%", leave_counts=False)
    student.do("set_absence_limit", course=DATA, times=1)
    assert "⚠️" not in student.do("add_absence", first="2026-10-15", excused=True)
    assert "满 9 次到线（全学期 34 次的 1/4）" in student.do("add_absence", first="2026-10-14")
    student.do("change_course", course=DATA, name="算法")
    assert "⚠️ 到线了" in student.do("add_absence", first="2026-10-08", course="算法")


@pytest.mark.parametrize("share", ["0", "1", "3", "1/0", "一半", "1e-99999", ""])
def test_a_share_must_be_a_share(student, share):
    with pytest.raises(JiguError, match="不是比例"):
        student.do("set_absence_limit", share=share)


def test_the_commands(student):
    assert "请假" in jigu("absence", "add", "明天", "--course", "数据", "--leave").out
    assert "10月15日 周四 14:00 请假" in jigu("absence", "list").out
    assert "缺满 1/4" in jigu("absence", "limit", "--share", "1/4").out
    assert MATHS in jigu("absence", "preview", "2026-10-19").out
    assert jigu("absence", "delete", "明天").status == 0
    assert jigu("absence", "delete", "明天").status == 1


def test_a_class_with_leave_is_marked_wherever_it_is_listed(student):
    student.do("add_absence", first="2026-10-15", excused=True)
    for op in ("show_classes", "show_agenda"):
        assert f"{DATA}（已请假）" in student.do(op, first="2026-10-15")
        assert "请假" not in student.do(op, first="2026-10-22")
    assert "已请假" in jigu("agenda", "明天").out
