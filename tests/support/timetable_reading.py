"""Reads a timetable in a test, and writes each course as one short line to compare."""

from datetime import date
from itertools import groupby
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from jigu.data.values import format_hours
from jigu.errors import JiguError
from jigu.importers import read_timetable

SAMPLES = Path(__file__).parents[2] / "data" / "timetables"
ZONE = ZoneInfo("Asia/Shanghai")
TERM_START = date(2026, 9, 7)


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return read_timetable(content, **{"zone": ZONE, "term_start": TERM_START} | options)


def refusal(content, **options):
    with pytest.raises(JiguError) as caught:
        read(content, **options)
    return str(caught.value)


def shown(reading):
    """`高数|mon|1-2|1-16|教一101|张老师`, less what is empty at the end."""
    return [
        "|".join([c.name, c.weekday, _when(c), _ranges(c.weeks), c.location or "", c.teacher or ""]).rstrip(
            "|"
        )
        for c in reading.courses
    ]


def _when(course):
    return " ".join(filter(None, [_ranges(course.periods), course.hours and format_hours(course.hours)]))


def _ranges(numbers):
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers or ()), lambda at: at[1] - at[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def sample_files(folder="."):
    expected = sorted(SAMPLES.glob(f"{folder}/*.expected.json"))
    return [path.with_name(path.name.removesuffix(".expected.json")) for path in expected]


def calendar(*events):
    """Each event is its lines, parted by spaces."""
    lines = [
        line
        for n, event in enumerate(events)
        for line in ("BEGIN:VEVENT", f"UID:{n}", *event.split(), "END:VEVENT")
    ]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR"]).encode()
