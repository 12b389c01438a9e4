"""Chooses a reader by a file's content."""

import csv
import re
from datetime import date, tzinfo

from jigu.data.values import parse_hours
from jigu.errors import JiguError
from jigu.importers import wording
from jigu.importers.calendars import is_calendar, occurrences
from jigu.importers.decoding import decode
from jigu.importers.draft import Draft, Meeting
from jigu.importers.reading import ImageReader, NeedsTermStart, Reading
from jigu.timetable import Span, minutes_from, monday_of

_LINE = re.compile(
    r"^(?:([0-6])|周([一二三四五六日]))\s+(\d\d?[:：]\d\d-\d\d?[:：]\d\d)\s+(.+)", re.MULTILINE
)


def looks_like_timetable(text: str) -> bool:
    return len(_LINE.findall(text)) > 1


def read_timetable(
    content: bytes, *, zone: tzinfo, term_start: date | None = None, image_reader: ImageReader | None = None
) -> Reading:
    text, draft = decode(content), Draft()
    if is_calendar(text):
        if not term_start:
            raise NeedsTermStart(wording.NEEDS_TERM_START)
        for found in occurrences(text, zone):
            event, day = found.event, found.event.start.date()
            hours = Span(minutes_from(day, event.start), minutes_from(day, event.end))
            week = (day - monday_of(term_start)).days // 7 + 1
            draft.add(
                str(day), Meeting(event.title, day.weekday(), (), hours, (week,), None, event.location or "")
            )
    elif text.startswith("课程名称,"):
        for name, weekday, first, last, teacher, room, spelled in list(csv.reader(text.splitlines()))[1:]:
            ranges = re.findall(r"(\d+)(?:[-月](\d+))?([单双]?)", spelled)
            weeks = tuple(w for a, b, odd in ranges for w in range(int(a), int(b or a) + 1, 2 if odd else 1))
            periods = tuple(range(int(first), int(last) + 1))
            draft.add(name, Meeting(name, int(weekday) - 1, periods, None, weeks, None, room, teacher))
    else:
        for digit, numeral, clock, name in _LINE.findall(text):
            number = int(digit) if digit else "一二三四五六日".index(numeral)
            draft.add(name, Meeting(name, number, (), parse_hours(clock)))
    if not (reading := draft.finish()).courses:
        raise JiguError(wording.NO_COURSES)
    return reading
