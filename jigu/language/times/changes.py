"""A new time for something that has one: what the phrase leaves unsaid stays as it was."""

from datetime import date, datetime, timedelta

from jigu.language.times import wording
from jigu.language.times.calendar_days import check, named_dates, passed
from jigu.language.times.clocks import HALF_DAY, hinted_part, start_minutes
from jigu.language.times.context import TimeContext, Unclear
from jigu.language.times.dates import moved
from jigu.language.times.moments import EventTime, deadline, end_of, event, moment
from jigu.language.times.parts import Day, Phrase
from jigu.timetable import DAY, minutes_from, moment_at

# A bare 1 to 6 stays in the early morning, and a bare 12 at night, only if the old time is this close.
_CLOSE = 180


def change(phrase: Phrase, old: datetime, context: TimeContext, hint: str = "") -> datetime:
    """改到四点 keeps the day and stays near the old time; 是周日 keeps the clock; 推迟一天 shifts it."""
    return moment_at(*_new_start(phrase, old, context, hint))


def change_event(
    phrase: Phrase, start: datetime, end: datetime, context: TimeContext, hint: str = ""
) -> EventTime:
    """As `change`. The length is kept, unless the phrase gives a new end or length."""
    if phrase.longer:
        return EventTime(start, _lengthened(phrase, end, context))
    if phrase.every or phrase.all_day or (phrase.last_day and not phrase.time):
        return event(phrase if phrase.has_day or phrase.every else _on(phrase, start.date()), context, hint)
    if phrase.length and not (phrase.has_day or phrase.time or phrase.shift):
        check(phrase)
        day, minute = start.date(), minutes_from(start.date(), start)
    else:
        day, minute = _new_start(phrase, start, context, hint)
    new = moment_at(day, minute)
    new_end = end_of(phrase, day, minute, context) or new + (end - start)
    return EventTime(new, new_end, all_day=minute == 0 and minutes_from(day, new_end) % DAY == 0)


def change_deadline(phrase: Phrase, old: datetime, context: TimeContext, hint: str = "") -> datetime:
    """As `change`, but a period (下周, 明天下午) means its end, and midnight means 23:59."""
    if phrase.longer:
        return _lengthened(phrase, old, context)
    if not phrase.has_clock and not phrase.shift:
        found = deadline(
            phrase if phrase.has_day else _on(phrase, max(old.date(), context.today)), context
        ).at
        kept = datetime.combine(found.date(), old.time())
        return found if phrase.time or phrase.before or kept <= context.now else kept
    # The 23:59 of a whole day says nothing about which half a bare hour is in.
    if minutes_from(old.date(), old) == DAY - 1 and not phrase.shift:
        on_day = phrase if phrase.has_day else _on(phrase, max(old.date(), context.today))
        return deadline(on_day, context, hint).at
    day, minute = _new_start(phrase, old, context, hint)
    return moment_at(day, DAY - 1 if minute == DAY else minute)


def _lengthened(phrase: Phrase, end: datetime, context: TimeContext) -> datetime:
    return change(Phrase(text=phrase.text, shift=phrase.length), end, context)


def _on(phrase: Phrase, day: date) -> Phrase:
    return phrase._replace(days=(Day(year=day.year, month=day.month, day=day.day),))


def _new_start(phrase: Phrase, old: datetime, context: TimeContext, hint: str) -> tuple[date, int]:
    check(phrase)
    old_minute = minutes_from(old.date(), old)
    if phrase.delay is not None:
        at = moment(phrase, context).at
        return at.date(), minutes_from(at.date(), at)
    if phrase.shift and not (phrase.days or phrase.time):
        options = [(moved(old.date(), phrase.shift, context, phrase.text), old_minute + phrase.shift.minutes)]
    elif (phrase.days or phrase.time) and not phrase.after:
        options = [
            (day, minute)
            for since in (context.today, context.today + timedelta(1))
            for day in [_new_day(phrase, old.date(), context, since)]
            for minute in _new_minutes(phrase, day, old_minute, context, hint)
        ]
    else:
        raise Unclear("other", wording.VAGUE.format(text=phrase.text))
    for day, minute in options:
        # An all-day event may be moved to today.
        if moment_at(day, minute or (0 if phrase.time else DAY)) > context.now:
            return day, minute
    day, minute = options[0]
    if day < context.today:
        raise passed(day)
    raise Unclear("clock", wording.CLOCK_PASSED.format(at=moment_at(day, minute)))


def _new_day(phrase: Phrase, old: date, context: TimeContext, since: date) -> date:
    if not phrase.days:
        return old
    dates = named_dates(phrase._replace(length=None), context, since)
    if len(dates) == 1 or phrase.through:
        return dates[0]
    if len(dates) == 7 and phrase.days[0].only("week", "term_weeks"):
        return dates[old.weekday()]
    raise Unclear("day", wording.WHICH_DAY)


def _new_minutes(phrase: Phrase, day: date, old: int, context: TimeContext, hint: str) -> list[int]:
    time = phrase.time
    if time is None or (not time.is_exact and time.part and time.part.span.start <= old < time.part.span.end):
        return [old]
    readings = start_minutes(phrase, day, context, hinted_part(hint))
    if len(readings) == 1 and time.clock and not time.part and not time.clock.is_24_hour:
        other = readings[0] + (HALF_DAY if time.clock.hour == 12 else -HALF_DAY)
        return [other] if abs(other - old) <= _CLOSE and other >= 0 else readings
    readings.sort(key=lambda minute: abs(minute - old))
    return readings if day == context.today else readings[:1]
