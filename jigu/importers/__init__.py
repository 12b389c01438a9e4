"""Timetable files to courses. Each library is imported by its reader only, so importing this is quick."""

from jigu.importers.calendars import read_calendar_events
from jigu.importers.limits import MAX_FILE_BYTES
from jigu.importers.read import looks_like_timetable, read_timetable
from jigu.importers.reading import CalendarEvent, ImageReader, NeedsTermStart, Reading, Skipped
from jigu.importers.wording import MODEL_INSTRUCTIONS

__all__ = [
    "MAX_FILE_BYTES",
    "MODEL_INSTRUCTIONS",
    "CalendarEvent",
    "ImageReader",
    "NeedsTermStart",
    "Reading",
    "Skipped",
    "looks_like_timetable",
    "read_calendar_events",
    "read_timetable",
]
