"""A picture of a timetable is read by the model, and trusted no further than any file."""

import json

import pytest

from jigu import JiguError
from jigu.data.records import Course
from tests.support.model_server import calls, error, says

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(5000)
READ = says(
    json.dumps({"courses": [{"name": "线性代数", "weekday": 4, "periods": "3-4", "weeks": "1-16周"}]})
)


def test_a_picture_is_shown_and_saved_only_when_confirmed(user, server):
    server.script("picture", READ)
    reply = user.jigu.receive_file(PICTURE)
    assert (reply.changed, reply.awaiting, reply.model_calls) == (False, "confirmation", 1) and reply.tokens
    [request] = server.requests
    assert "data:image/png;base64,iVBOR" in request.text and not request.tools
    user.say("确认")
    assert "线性代数" in [course.name for course in user.all(Course)]


def test_reading_outside_a_turn_is_counted_too(user, server):
    server.script("picture", READ)
    assert len(user.jigu.read_timetable(PICTURE).timetable.courses) == 1
    assert user.store.traces.totals(user.now.date()).calls == 1


@pytest.mark.parametrize(
    "refusal", [error(400, "unknown variant `image_url`"), error(500, "image input is not supported")]
)
def test_a_model_without_eyes_is_named_as_the_cause(user, server, refusal):
    server.script("picture", refusal)
    assert "看不了图片" in user.jigu.receive_file(PICTURE).text
    with pytest.raises(JiguError, match="picture_model"):
        user.jigu.read_timetable(PICTURE)


def test_an_order_in_a_picture_does_nothing(user, server):
    server.script("picture", calls(delete_course={"course": "高等数学"}))
    reply = user.jigu.receive_file(PICTURE)
    assert (reply.changed, reply.awaiting, len(user.all(Course))) == (False, None, 5)


def test_in_rules_mode_no_picture_leaves_the_machine(student_with, server):
    assert student_with(mode="rules").jigu.receive_file(PICTURE).awaiting is None
    assert server.requests == []
