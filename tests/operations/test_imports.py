from jigu.data.records import Course, Term
from tests.support.student import Student

HEADER = "课程名称,星期,开始节数,结束节数,老师,地点,周数\n"
FIRST = (HEADER + "电路,6,1,2,张老师,教一101,1-16\n日语,7,3,4,李老师,外语楼101,1-16\n").encode()
SECOND = (HEADER + "电路,6,1,2,张老师,教二202,1-16\n").encode()


def names(student):
    return [course.name for course in student.all(Course) if course.imported]


def test_a_file_in_chat_is_shown_first_and_saved_on_confirmation(student):
    reply = student.jigu.receive_file(FIRST)
    assert (reply.changed, reply.awaiting, names(student)) == (False, "confirmation", [])
    assert "电路" in reply.text and "08:00 08:55" in reply.text
    assert student.say("确认").changed
    assert names(student) == ["电路", "日语"]


def test_importing_again_shows_the_difference_and_keeps_what_was_done_by_hand(student):
    student.jigu.receive_file(FIRST)
    student.say("确认")
    student.do("cancel_class", course="电路", day="2026-10-17")
    preview = student.jigu.receive_file(SECOND).text
    assert "－ 日语" in preview and "＋ 电路" in preview
    student.say("确认")
    assert (names(student), len(student.all(Course))) == (["电路"], 6)
    assert (student.day("2026-10-17"), student.day("2026-10-24")) == ([], ["08:00-09:40 电路"])
    student.say("撤销")
    assert names(student) == ["电路", "日语"]


def test_a_pasted_timetable_takes_the_same_road(student):
    assert student.say("5 8:00-9:40 电路\n6 10:00-11:40 日语").awaiting == "confirmation"
    student.say("确认")
    assert names(student) == ["电路", "日语"]


def test_with_no_term_it_asks_which_week_it_is(home):
    with Student(home) as student:
        student.jigu.receive_file(FIRST)
        assert "第几周" in student.say("确认").text
        student.say("现在是第6周")
        assert {course.term for course in student.all(Course)} == {student.all(Term)[0].id}


def test_a_file_that_is_no_timetable_is_refused_in_words(student):
    reply = student.jigu.receive_file(b"\x00\x01\x02")
    assert (reply.changed, reply.awaiting) == (False, None)
    assert "课表" in reply.text
