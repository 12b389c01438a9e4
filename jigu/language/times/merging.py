"""Puts phrases together: a correction, an answer to a question, or pieces from across a sentence."""

from functools import reduce
from typing import Any

from jigu.language.times.parts import Day, Duration, Every, Phrase, Time, given

_WEEK_FIELDS = ("week", "term_weeks")
_MONTH_FIELDS = ("month", "months", "year", "years", "lunar")
# A day with only the first fields takes the second from the day said before it: 下周五，哦不，周六.
_INHERITED = (
    (("weekdays", "weekend"), _WEEK_FIELDS),
    (_WEEK_FIELDS, ("weekdays", "weekend")),
    (("day",), _MONTH_FIELDS),
    (_MONTH_FIELDS, ("day",)),
)
# What can be the pattern of a repeat; any other day is where it starts or ends.
_PATTERNS = {
    "day": ("weekdays", "weekend"),
    "week": ("weekdays", "weekend"),
    "month": ("day", "nth", "weekdays", "stretch"),
    "year": ("month", "day", "nth", "weekdays", "lunar", "festival"),
}


def merge(first: Phrase, *others: Phrase) -> Phrase:
    """One phrase from several. Each fills what the earlier ones lack, and wins where both speak.

    The offsets are the first one's.
    """
    return reduce(_merge, others, first)


def inherit(earlier: Day, later: Day) -> Day:
    for alone, kept in _INHERITED:
        if later.only(*alone):
            return later._replace(**{name: value for name, value in given(earlier).items() if name in kept})
    return later


def is_pattern(day: Day, repeat: Phrase) -> bool:
    return repeat.every is not None and day.only(*_PATTERNS[repeat.every.unit])


def _merge(earlier: Phrase, later: Phrase) -> Phrase:
    earlier, later = _as_bounds(earlier, later), _as_bounds(later, earlier)
    changes: dict[str, Any] = given(later) | {"start": earlier.start, "end": earlier.end}
    changes["text"] = f"{earlier.text} {later.text}"
    if earlier.days and later.days:
        changes["days"] = (inherit(earlier.days[0], later.days[0]), *later.days[1:])
        changes["last_day"] = later.last_day
    if earlier.time and later.time:
        changes["time"] = _merge_times(earlier.time, later.time)
        if later.time.is_exact and earlier.time.is_exact:
            changes["end_time"] = later.end_time
    if later.days or later.time:
        changes |= {"delay": later.delay, "doubt": later.doubt, "after": later.after}
    if later.delay is not None:
        changes |= {"days": later.days, "time": later.time, "doubt": later.doubt}
    if earlier.every and earlier.every.parity is not None and later.every and later.every.step == 1:
        del changes["every"]
    # 一周跑三次.
    if later.times and earlier.length == Duration(days=7):
        changes |= {"length": later.length, "every": Every("week")}
    return earlier._replace(**changes)


def _merge_times(earlier: Time, later: Time) -> Time:
    if not later.is_exact:
        return earlier._replace(part=later.part)
    stands_alone = later.part or (later.clock and later.clock.is_24_hour)
    return later if stands_alone else later._replace(part=earlier.part)


def _as_bounds(phrase: Phrase, other: Phrase) -> Phrase:
    """Beside a repeat, 从下周开始 and 3号到5号 say how long it runs."""
    if phrase.every or not other.every or not phrase.days:
        return phrase
    if is_pattern(phrase.days[0], other) and not (phrase.starts or phrase.before):
        return phrase
    if phrase.before:
        return phrase._replace(days=(), last_day=None, until=phrase.last_day or phrase.days[0], before=False)
    return phrase._replace(days=(), last_day=None, since=phrase.days[0], until=phrase.last_day)
