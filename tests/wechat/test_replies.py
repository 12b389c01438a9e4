"""One bubble a turn, and how the rest is had."""

import pytest

from bots.wechat import wording
from jigu import Assistant
from jigu.assistant import Reply
from jigu.views.attachments import Attachment

PICTURE = Attachment("week.png", "image/png", bytes(range(256)))


@pytest.mark.parametrize("field", ["upload_full_url", "upload_param"])
def test_a_picture_is_the_turns_one_bubble(rig, monkeypatch, field):
    rig.server.upload_field = field
    monkeypatch.setattr(Assistant, "chat", lambda *_, **__: Reply("文字版", attachment=PICTURE))
    rig.say("图")
    assert (rig.server.shown[-1].kind, rig.server.shown[-1].content) == ("image", PICTURE.content)
    assert rig.say("更多") == "文字版"
    rig.server.faults["getuploadurl"].append("502")
    assert rig.say("图") == "文字版"


@pytest.mark.parametrize("reason", [{"changed": True}, {"awaiting": "answer"}])
def test_a_receipt_or_question_goes_first_and_its_picture_on_request(rig, monkeypatch, reason):
    monkeypatch.setattr(Assistant, "chat", lambda *_, **__: Reply("要紧的话", attachment=PICTURE, **reason))
    assert rig.say("排一下，发张图") == "要紧的话\n\n图也准备好了，回「更多」就发给你。"
    rig.restart()
    rig.say("更多")
    assert rig.server.shown[-1].content == PICTURE.content
    assert rig.say("更多") == wording.NO_MORE


def test_a_calendar_file_says_how_to_open_it_and_its_text_comes_with_the_next_reply(rig):
    rig.remind("取快递", days=2)
    rig.say("导出日历")
    file = rig.server.shown[-1]
    assert (file.kind, file.name) == ("file", wording.CALENDAR_FILE) and "取快递" in file.content.decode()
    assert ["1 个提醒" in rig.say(text) for text in ("待办", "目标")] == [True, False]
    rig.say("导出日历")
    assert rig.say("更多").count("1 个提醒") == 1


def test_a_file_that_could_not_be_sent_is_not_spoken_of_as_if_it_had_been(rig):
    rig.remind("取快递", days=2)
    rig.server.faults["getuploadurl"].append("502")
    assert rig.say("导出日历") == wording.UPLOAD_FAILED
    assert "文件" not in rig.say("待办")


def test_a_long_answer_is_cut_and_all_of_it_can_be_had(rig):
    rig.jigu.apply(
        {"op": "add_todo", "title": f"第{number}份很长很长很长很长的实验报告"} for number in range(70)
    )
    pages = [rig.say("待办")]
    while wording.THERE_IS_MORE in pages[-1]:
        pages.append(rig.say("更多"))
    assert len(pages) > 2 and max(map(len, pages)) < 1000
    assert all("".join(pages).count(f"第{number}份") == 1 for number in range(70))
    assert rig.say("更多") == wording.NO_MORE


def test_a_question_survives_the_cut(rig, monkeypatch):
    reply = Reply("一门课\n" * 400 + "\n回复「确认」", awaiting="confirmation")
    monkeypatch.setattr(Assistant, "chat", lambda *_, **__: reply)
    assert rig.say("课表").endswith(f"{wording.THERE_IS_MORE}\n\n回复「确认」")
