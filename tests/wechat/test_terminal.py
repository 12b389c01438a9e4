"""`jigu chat`, when nothing runs to deliver reminders."""

from bots.wechat import wording
from bots.wechat.presence import only_one
from tests.support.command import jigu


def test_a_reminder_says_that_nothing_will_deliver_it_and_is_shown_once_afterwards():
    assert wording.NOBODY_DELIVERS in jigu("chat", "20分钟后提醒我收衣服").out
    assert wording.NOBODY_DELIVERS not in jigu("chat", "周五前交线代作业").out
    first, second = (jigu("chat", "待办", "--json", now="2026-10-14T12:00").json["reply"] for _ in range(2))
    assert "收衣服（补发，来迟了，原定今天 10:20）" in first
    assert "收衣服" not in second


def test_while_the_bot_runs_reminders_are_left_to_it(home):
    with only_one(home, "wechat"):
        assert wording.NOBODY_DELIVERS not in jigu("chat", "20分钟后提醒我收衣服").out
        assert "收衣服" not in jigu("chat", "待办", now="2026-10-14T12:00").out
