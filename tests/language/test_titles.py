"""What a new item is called, and when it is not new at all."""

import pytest

from jigu.data.records import Event, Goal, Reminder, Todo
from tests.support.conversations import with_rules

NUMBERED = [
    "任务17",
    "第3件事",
    "lab_3_report <v2>",
    "CS101作业",
    "提醒A",
    "取快递k107z",
    "开会k3h",
    "材料k107",
]


@pytest.fixture
def assistant(tmp_path):
    with with_rules(tmp_path, "2026-10-14T10:00") as assistant:
        yield assistant


def titles(assistant, kind):
    return [record.title for record in assistant.context().store.find(kind)]


@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("周三前交线代作业", "线代作业"),
        ("周五提交一篇小论文", "小论文"),
        ("周五交高数作业第三章", "高数作业第三章"),
        ("6天后交报告k115z", "报告k115z"),
        ("周五前把实验报告发给助教", "实验报告"),
        ("周五前交电费", "交电费"),
        ("周五前交论文版面费", "交论文版面费"),
        ("周五交申请表", "交申请表"),
        ("今晚把衣服洗了", "洗衣服"),
        ("明天给我妈打电话", "给我妈打电话"),
    ],
)
def test_work_is_named_without_handing_it_in_and_an_errand_keeps_its_verb(assistant, message, title):
    assistant.chat(message)
    assert titles(assistant, Todo) == [title]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("加个待办 {}", Todo),
        ("{} 周五截止", Todo),
        ("10月22日 12:41 提醒我{}", Reminder),
        ("加个日程 明天下午3点 {}", Event),
        ("加个目标 {}", Goal),
    ],
)
def test_letters_and_digits_stay_as_typed(assistant, sentence, kind):
    for title in NUMBERED:
        assistant.chat(sentence.format(title))
    assert sorted(titles(assistant, kind)) == sorted(NUMBERED)


def test_a_number_names_only_the_item_that_has_it_whole(assistant):
    assistant.chat("加个待办 报告17")
    assert not assistant.chat("删除报告1").changed
    assert assistant.chat("删除报告17").changed


@pytest.mark.parametrize("answer", ["拿伞", "交电费"])
def test_a_title_answers_the_question_for_one(assistant, answer):
    assert assistant.chat("明天3点提醒我").awaiting
    assistant.chat(answer)
    assert (titles(assistant, Reminder), titles(assistant, Todo)) == ([answer], [])


@pytest.mark.parametrize(
    "other",
    ["周五前交报告", "后天下午4点开会", "每周跑步3次", "我不吃牛肉", "排一下今天", "记一下 买牙膏", "好累啊"],
)
def test_a_message_that_is_no_title_drops_the_question(assistant, other):
    assert assistant.chat("明天3点提醒我").awaiting
    assert not assistant.chat(other).awaiting
    assert titles(assistant, Reminder) == []


@pytest.mark.parametrize(("answer", "hours"), [("改时间", [20]), ("另加", [19, 20])])
def test_a_known_event_with_a_new_time_is_asked_about(assistant, answer, hours):
    assistant.chat("明晚7点组会")
    assert not assistant.chat("组会是明天晚上8点").changed
    assistant.chat(answer)
    assert [event.start.hour for event in assistant.context().store.find(Event)] == hours


def test_a_known_todo_with_a_new_deadline_is_asked_about(assistant):
    assistant.chat("周五交线代作业")
    assert assistant.chat("下周一交线代作业").awaiting
    assistant.chat("1")
    assert [todo.due.day for todo in assistant.context().store.find(Todo)] == [19]
