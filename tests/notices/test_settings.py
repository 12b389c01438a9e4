"""Setting the switches, hours and lead times in chat."""

import pytest

from jigu.data.records import NoticeSettings, Reminder, Todo


def changed(student):
    return student.store.only(NoticeSettings).model_dump(exclude_defaults=True, exclude={"id"})


@pytest.mark.parametrize(
    ("message", "settings"),
    [
        ("关掉早报", {"brief": False}),
        ("早报别发了", {"brief": False}),
        ("以后不要早报和晚间提示了", {"brief": False, "evening": False}),
        ("打开上课提醒", {"classes": True}),
        ("开启开工提醒", {"work": True}),
        ("打开晚间打卡", {"check_in": True}),
        ("关掉每周回顾", {"review": False}),
        ("早报改到8点", {"brief_at": 480}),
        ("每天早上8点半给我发早报", {"brief_at": 510}),
        ("晚间提示改到10点", {"evening_at": 1320}),
        ("上课前10分钟提醒我", {"classes": True, "class_lead": 10}),
        ("以后每节课提前20分钟提醒我", {"classes": True, "class_lead": 20}),
        ("ddl提前一天提醒我", {"deadline_lead": 1440}),
        ("截止提醒改成提前2小时", {"deadline_lead": 120}),
        ("日程提前15分钟提醒", {"event_lead": 15}),
    ],
)
def test_a_sentence_sets_it_and_undo_takes_it_back(student, message, settings):
    assert student.say(message).text.startswith("✅")
    assert changed(student) == settings
    student.say("撤销")
    assert changed(student) == {}


@pytest.mark.parametrize(
    "message",
    [
        "早报好烦",
        "别关早报",
        "不要关掉早报",
        "怎么关掉早报？",
        "要是能关掉早报就好了",
        "室友关掉了早报",
        "周五交周报",
    ],
)
def test_other_talk_of_notices_sets_nothing(student, message):
    student.say(message)
    assert changed(student) == {}


def test_a_named_class_or_an_item_of_that_name_is_not_the_setting(student):
    student.say("高数课前10分钟提醒我")
    student.say("周五交周报")
    student.say("取消周报")
    assert (len(student.all(Reminder)), student.all(Todo), changed(student)) == (1, [], {})


def test_an_hour_during_sleep_is_saved_with_a_warning(student):
    assert "你在睡觉" in student.say("早报改到6点").text
    assert "早报 06:00" in student.say("通知设置").text
