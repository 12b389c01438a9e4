"""Timetable files to courses. Importing this is quick: the readers load when a file is read."""

import re
from datetime import date, tzinfo

from jigu.importers.calendars import read_calendar_events
from jigu.importers.limits import MAX_FILE_BYTES, MAX_PASTED_CHARS
from jigu.importers.reading import (
    CalendarEvent,
    ImageReader,
    NeedsTermStart,
    OrdinaryCalendar,
    Reading,
    Skipped,
)
from jigu.importers.wording import MODEL_INSTRUCTIONS

__all__ = [
    "MAX_FILE_BYTES",
    "MODEL_INSTRUCTIONS",
    "CalendarEvent",
    "ImageReader",
    "NeedsTermStart",
    "OrdinaryCalendar",
    "Reading",
    "Skipped",
    "looks_like_timetable",
    "read_calendar_events",
    "read_timetable",
]


def read_timetable(
    content: bytes, *, zone: tzinfo, term_start: date | None = None, image_reader: ImageReader | None = None
) -> Reading:
    """The courses in a file of any known kind. Raises JiguError when there are none."""
    from jigu.importers.read import read_file

    return read_file(content, zone, term_start, image_reader)


def looks_like_timetable(text: str) -> bool:
    """Whether a chat message is a pasted timetable, and not a sentence, a notice or a list of exams."""
    if "\n" not in text.strip() or len(text) > MAX_PASTED_CHARS or not re.search(r"[\d节]", text):
        return False
    from jigu.importers.pasted import is_timetable

    return is_timetable(text)
