"""A timetable that an app or a converter wrote as a calendar."""

import re
from collections import Counter
from dataclasses import replace
from datetime import tzinfo

from jigu.data.values import MAX_WEEKS
from jigu.errors import JiguError
from jigu.importers import wording
from jigu.importers.calendars import Occurrence, occurrences
from jigu.importers.draft import Draft, Meeting
from jigu.importers.text import vocabulary
from jigu.importers.text.meetings import times_in
from jigu.importers.text.pieces import Piece, pieces_of
from jigu.timetable import DAY, Span, minutes_from

_NAMED_AS_TIMETABLE = re.compile(
    r"(?im)^(?:X-WR-CALNAME|PRODID|NAME)\b.*(?:课|wakeup|timetable|course|class)"
)
_EXAM = re.compile("考试|补考|测验|(?i:exam)")
_WEEK_MARKER = re.compile(r"第?\s*\w{1,3}\s*(?:教学)?周")


def read_calendar(text: str, zone: tzinfo, draft: Draft) -> None:
    found = occurrences(text, zone)
    described = {key: _described(*key) for key in set(map(_texts, found))}
    meetings = [
        (one, replace(described[_texts(one)], hours=_hours(one), weekday=one.event.start.weekday()))
        for one in found
    ]
    repeats = Counter((meeting.name, meeting.weekday, meeting.hours) for _, meeting in meetings)
    weekly = {name for (name, _, hours), times in repeats.items() if times > 1 and hours}
    taught = {
        meeting.name
        for _, meeting in meetings
        if meeting.hours and _is_taught(meeting, meeting.name in weekly)
    }
    names = {meeting.name for _, meeting in meetings if meeting.hours}
    is_named = bool(_NAMED_AS_TIMETABLE.search(text))
    if found and (not names or (len(taught) * 2 <= len(names) and not (is_named and (taught or weekly)))):
        raise JiguError(wording.PERSONAL_CALENDAR)
    for one, meeting in meetings:
        if one.event.all_day and _WEEK_MARKER.fullmatch(meeting.name):
            if re.search("第 ?[1一] ?(?:教学)?周", meeting.name):
                draft.set_term(one.event.start.date(), None)
    for one, meeting in meetings:
        day = one.event.start.date()
        is_class = meeting.name in taught | weekly or (is_named and meeting.location)
        if meeting.hours and is_class and not _EXAM.search(one.event.title):
            _, week = draft.day_and_week(day.year, day.month, day.day)
            if 1 <= week <= MAX_WEEKS:
                draft.add(wording.EVENT, replace(meeting, weeks=(week,)))
            else:
                draft.skip(wording.EVENT, meeting.name, wording.OUTSIDE_TERM)
        elif not _WEEK_MARKER.fullmatch(one.event.title):
            draft.skip(wording.EVENT, one.event.title, wording.NOT_A_CLASS)


def _texts(found: Occurrence) -> tuple[str, str, str]:
    return found.event.title[:500], (found.event.location or "")[:500], found.description


def _hours(found: Occurrence) -> Span | None:
    event, day = found.event, found.event.start.date()
    hours = Span(minutes_from(day, event.start), minutes_from(day, event.end))
    return None if event.all_day or not hours.start < hours.end <= DAY else hours


def _is_taught(meeting: Meeting, weekly: bool) -> bool:
    in_a_classroom = bool(re.search(r"\d{3}", meeting.location))
    return bool(
        meeting.periods
        or (weekly and (meeting.teacher or in_a_classroom or vocabulary.is_course(meeting.name)))
    )


def _described(title: str, location: str, description: str) -> Meeting:
    """Its name, periods, room and teacher. The event's own dates and times say the rest."""
    name, *more = re.split(r" [-|/] |\s?[@＠|]", title)
    pieces = [piece for piece in pieces_of("\n".join([*more, description])) if _is_useful(piece)]
    said = times_in(pieces, Draft())
    first = said[0]
    teacher = first.teacher or next(
        (piece.text for piece in pieces_of(location)[1:] if piece.kind == "teacher"), ""
    )
    # WakeUp puts the teacher after the room.
    room = location.removesuffix(teacher).strip() if teacher else location
    if not location and more and not first.location and more[0] != teacher:
        room = more[0]
    if (
        more
        and not (room or teacher or first.location)
        or (
            more
            and location
            and more[0] not in (room, location, teacher)
            and not pieces_of(more[0])[0:1] == []
        )
        and all(p.kind == "word" for p in pieces_of(more[0]))
    ):
        name = title
    return Meeting(
        name=vocabulary.clean_name(name),
        periods=first.periods if len({meeting.periods for meeting in said}) == 1 else (),
        location=vocabulary.clean_room(room or first.location),
        teacher=teacher,
    )


def _is_useful(piece: Piece) -> bool:
    return piece.kind in ("periods", "room", "teacher")
