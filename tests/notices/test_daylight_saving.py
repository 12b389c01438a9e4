"""New York's clocks skip 02:00-03:00 on 2026-03-08, and go through 01:00-02:00 twice on 2026-11-01."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from jigu.notices.delivery import mark_delivered, notices_owed
from jigu.notices.sweep import sweep
from tests.support.student import Student

ZONE = ZoneInfo("America/New_York")
STEP = timedelta(minutes=10)


def heard(home, start, message, hours, kind="reminder"):
    """The local times, with their zones, at which notices of a kind go in the real hours after a message."""
    times = []
    with Student(home, start, tz=ZONE.key) as student:
        sweep(student.jigu.context())
        assert student.say(message).changed
        first = datetime.fromisoformat(start).replace(tzinfo=ZONE).astimezone(UTC)
        for step in range(timedelta(hours=hours) // STEP):
            now = (first + step * STEP).astimezone(ZONE)
            context = student.at(now.replace(tzinfo=None)).jigu.context()
            sweep(context)
            mark_delivered(context, entries := notices_owed(context))
            times += [f"{now:%d %H:%M %Z}" for entry in entries if entry.letter.kind == kind]
    return times


@pytest.mark.parametrize(
    ("start", "message", "hours", "times"),
    [
        ("2026-03-07T23:00", "明天凌晨2点半提醒我抢票", 6, ["08 03:00 EDT"]),
        ("2026-10-31T23:00", "明天凌晨1点半提醒我抢票", 6, ["01 01:30 EDT"]),
        ("2026-03-07T23:00", "每天凌晨2点半提醒我吃药", 28, ["08 03:00 EDT", "09 02:30 EDT"]),
        ("2026-10-31T23:00", "每天凌晨1点半提醒我吃药", 28, ["01 01:30 EDT", "02 01:30 EST"]),
        ("2026-03-07T20:00", "每天晚上9点提醒我吃药", 28, ["07 21:00 EST", "08 21:00 EDT"]),
        ("2026-03-08T01:30", "两小时后提醒我关火", 4, ["08 04:30 EDT"]),
        ("2026-11-01T01:30", "两小时后提醒我关火", 4, ["01 02:30 EST"]),
        ("2026-11-01T01:40", "半小时后提醒我关火", 2, ["01 01:10 EST"]),
        ("2026-11-01T01:10", "半小时后提醒我关火", 2, ["01 01:40 EDT"]),
    ],
)
def test_a_reminder_rings_once_at_its_wall_time_or_after_its_real_delay(home, start, message, hours, times):
    assert heard(home, start, message, hours) == times


@pytest.mark.parametrize(
    ("start", "time"), [("2026-03-07T23:00", "08 07:30 EDT"), ("2026-10-31T23:00", "01 07:30 EST")]
)
def test_the_brief_keeps_its_wall_time(home, start, time):
    assert heard(home, start, "下周五交实验报告", 12, "brief") == [time]
