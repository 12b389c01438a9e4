import pytest

from jigu.data.outbox import Outbox
from jigu.data.records import MakeUpDay, Term
from jigu.notices.sweep import sweep
from tests.support.command import jigu
from tests.support.student import Student

WORKED = "2026-10-10"


def posted(student):
    sweep(student.jigu.context())
    return [entry for entry in Outbox(student.store.database).owed() if entry.letter.kind == "calendar"]


def test_the_next_holiday_with_its_make_up_days(student):
    student.at("2026-09-26T10:00")
    assert "中秋节：9月25日 周五 至 9月27日 周日，放 3 天，正在放" in student.do("show_holidays")
    assert student.do("show_holidays", name="国庆").split("\n") == [
        "国庆节：10月1日 周四 至 10月7日 周三，放 7 天，还有 5 天。",
        "· 10月10日 周六 调休，上哪天的课要看学校通知",
    ]


def test_the_schools_own_days_are_the_ones_told(student):
    student.at("2026-09-28T10:00").do("change_holiday", first="2026-09-30", last="2026-10-05")
    assert [student.day(day) for day in ("2026-09-30", "2026-10-05")] == [[], []]
    assert student.day("2026-10-06") == ["10:00-11:40 大学英语"]
    assert "9月30日 周三 至 10月5日 周一，放 6 天" in student.do("show_holidays")
    student.do("change_holiday", first="2026-10-01", last="2026-10-07")
    assert "10月1日 周四 至 10月7日 周三" in student.do("show_holidays")


def test_a_school_that_keeps_no_holidays(student):
    student.do("observe_holidays", observed=False)
    assert student.day("2026-10-05") == ["08:00-09:40 高等数学"]
    assert student.do("show_holidays").startswith("这学期没有假了")
    assert posted(student.at("2026-10-08T10:00")) == []


def test_chat_asks_once_and_never_guesses(student):
    assert "调休" not in student.at("2026-10-06T10:00").say("你好").text
    reply = student.at("2026-10-08T10:00").say("你好")
    assert "10月10日 周六 是调休日" in reply.text and reply.awaiting is None
    assert not any(student.say(word).changed for word in ("好", "1"))
    assert "调休" not in student.say("你好").text
    assert student.day(WORKED) == [] and posted(student) == []


@pytest.mark.parametrize(
    ("answer", "follows", "classes"),
    [
        ("周三的课", "2026-10-07", ["08:00-09:40 高等数学"]),
        ("星期二", "2026-10-06", ["10:00-11:40 大学英语"]),
        # The Friday that was lost lies in week 4, and physics meets in odd weeks.
        ("补周五", "2026-10-02", []),
        ("这周六上周五的课", "2026-10-02", []),
    ],
)
def test_any_weekday_answers_it(student, answer, follows, classes):
    student.at("2026-10-08T10:00").say("你好")
    student.say(answer)
    assert [str(day.follows) for day in student.all(MakeUpDay)] == [follows]
    assert student.day(WORKED) == classes


def test_no_classes_answers_it(student):
    student.at("2026-10-08T10:00").say("你好")
    assert "10月10日 周六 不上课" in student.say("不上课").text


def test_a_notice_asks_once_and_chat_does_not_ask_again(student):
    (entry,) = posted(student.at("2026-10-07T10:00"))
    assert "调休日" in entry.letter.text and entry.letter.offer
    Outbox(student.store.database).settle([entry], "sent")
    assert posted(student.at("2026-10-08T10:00")) == []
    assert "调休" not in student.say("你好").text


def test_a_day_already_settled_is_not_asked_about(student):
    student.do("add_make_up_day", day=WORKED, follows="2026-10-07")
    assert posted(student.at("2026-10-08T10:00")) == []


def test_a_year_that_the_package_lacks_is_said_to_be_unknown(home):
    with Student(home, "2060-04-25T10:00") as student:
        student.do("set_week", week=8)
        student.do("add_course", name="体育", weekday="mon", start="08:00", end="09:40")
        unknown = "2060 年的放假调休安排我还不知道"
        assert unknown in student.do("show_holidays") and unknown in student.do("export_calendar")
        assert [unknown in student.say("你好").text for _ in range(2)] == [True, False]


def test_a_newer_package_fills_in_the_year_and_is_no_change_to_undo(student, home):
    (term,) = student.all(Term)
    with student.store.transaction():
        editor = student.jigu.context().editing(student.store.turns.begin(student.now, "own", "").id, "own")
        editor.put(term.but(holidays={}, unknown_years=[2026], holidays_version="0.1"))
    student.do("add_todo", title="报告")
    assert student.day("2026-10-05")
    with Student(home) as upgraded:
        assert upgraded.all(Term) == [term] and upgraded.day("2026-10-05") == []
        assert "报告" in upgraded.do("undo")


def test_the_commands(student):
    assert "元旦" in jigu("holiday", "list").out
    for arguments in (
        ["set", "2026-10-01", "2026-10-05"],
        ["makeup", WORKED, "2026-10-05"],
        ["cancel", "2026-10-01"],
    ):
        assert jigu("holiday", *arguments).status == 0
    assert all(student.day(day) for day in ("2026-10-01", "2026-10-07", WORKED))
