"""From what was said about a day to dates on the calendar."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count, islice

from jigu.language.times import festivals, wording
from jigu.language.times.context import TimeContext, Unclear
from jigu.language.times.parts import Day, Duration
from jigu.timetable import days_between, monday_of

_YEARS = range(2000, 2100)
# Far enough to reach a 29 February, or a lunar month with 30 days.
_YEARS_AHEAD = 9
# A bare 7.30 further off than this is as likely a clock.
_NEAR = timedelta(120)


def dates_of(day: Day, context: TimeContext, since: date, text: str) -> list[date]:
    """The dates that `day` names, in order. What comes round again (周五, 15号) is taken from `since` on."""
    if day.offset == 0 and any((day.later, day.week, day.months, day.years)):
        # 下周的今天.
        span = Duration(days=7 * (day.week or 0), months=(day.months or 0) + 12 * (day.years or 0))
        day = day._replace(offset=None, later=day.later or span, week=None, months=None, years=None)
    window = _window(day, context, text)
    dates = window
    if day.festival or day.month is not None or _picks_in_month(day) or _names_year(day):
        dates = _on_calendar(day, context, window[0] - timedelta(7) if window else since, text)
        if window and not (dates := [found for found in dates if found in window]):
            raise _contradiction(_on_calendar(day, context, since, text)[0], text)
    if day.is_weekly or (not dates and (day.weekdays or day.weekend)):
        dates = _next_weekdays(day, since)
    elif dates and (wanted := weekdays_of(day)):
        first = dates[0]
        if not (dates := [found for found in dates if found.weekday() in wanted]):
            raise _contradiction(first, text)
    if not dates:
        raise Unclear("day", wording.WHICH_DAY)
    if day.maybe_clock and dates[0] - context.today > _NEAR:
        raise Unclear("other", wording.DATE_OR_CLOCK.format(text=text))
    return [found + timedelta(day.plus or 0) for found in dates]


def weekdays_of(day: Day) -> tuple[int, ...]:
    return day.weekdays or ((5, 6) if day.weekend else ())


def moved(start: date, span: Duration, context: TimeContext, text: str) -> date:
    """Whole days only. A month on from the 31st is the next month's last day."""
    year, month = divmod(start.year * 12 + start.month - 1 + span.months, 12)
    if year not in _YEARS or abs(span.workdays) > 366:
        raise _no_such_date(text)
    day = date(year, month + 1, min(start.day, monthrange(year, month + 1)[1])) + timedelta(span.days)
    if span.workdays:
        following = (day + timedelta(n if span.workdays > 0 else -n) for n in count(1))
        working = (found for found in following if _is_workday(found, context))
        day = next(islice(working, abs(span.workdays) - 1, None))
    if day.year not in _YEARS:
        raise _no_such_date(text)
    return day


def _is_workday(day: date, context: TimeContext) -> bool:
    if term := context.term:
        return day in term.worked_weekends or (day.weekday() < 5 and day not in term.holidays)
    return day.weekday() < 5


def _picks_in_month(day: Day) -> bool:
    return any(field is not None for field in (day.day, day.nth, day.stretch, day.months))


def _names_year(day: Day) -> bool:
    return day.year is not None or day.years is not None


def _week_of(day: date) -> list[date]:
    return days_between(monday_of(day), monday_of(day) + timedelta(6))


def _window(day: Day, context: TimeContext, text: str) -> list[date]:
    """The dates fixed by counting from today or from the start of term; none if the day does neither."""
    today = context.today
    windows = []
    if day.offset is not None:
        windows.append([today + timedelta(day.offset - (day.offset > 0 and context.before_dawn))])
    if day.later:
        found = moved(today, day.later, context, text)
        # 两周后的周五 and 一个月后的15号 count in weeks and months.
        if weekdays_of(day) and day.later.days % 7 == 0:
            windows.append(_week_of(found))
        else:
            windows.append(_month(found.year, found.month) if day.day and day.later.months else [found])
    if day.coming:
        edge = moved(today, day.coming, context, text)
        windows.append(days_between(today, edge - timedelta(1)) or days_between(edge + timedelta(1), today))
    if day.week is not None:
        windows.append(_week_of(today + timedelta(weeks=day.week)))
    if day.term_weeks:
        start = context.known_term().start
        windows.append([found for n in day.term_weeks for found in _week_of(start + timedelta(weeks=n - 1))])
    if day.whole_term:
        windows.append(days_between(*context.known_term().active_days()))
    if not windows:
        return []
    if not (shared := sorted(set(windows[0]).intersection(*windows[1:]))):
        raise _contradiction(windows[0][0], text)
    return shared


def _next_weekdays(day: Day, since: date) -> list[date]:
    if not day.weekdays:
        return [found for found in _week_of(since)[5:] if found >= since]
    first = since + timedelta((day.weekdays[0] - since.weekday()) % 7)
    return [first + timedelta(weekday - day.weekdays[0]) for weekday in day.weekdays]


def _on_calendar(day: Day, context: TimeContext, since: date, text: str) -> list[date]:
    if day.festival and day.day is None:
        return _festival(day, context, since, text)
    if day.month is not None and not 1 <= day.month <= 12:
        raise _no_such_date(text)
    if day.month is None and day.months is None and _names_year(day):
        raise Unclear("day", wording.WHICH_DAY)
    fixed = day.months is not None or _names_year(day)
    for month in _months(day, context, since):
        if (dates := _pick(day, month)) and (fixed or dates[-1] >= since):
            return dates
    raise _no_such_date(text)


def _years(day: Day, context: TimeContext, first: int) -> list[int]:
    if _names_year(day):
        years = [context.today.year + (day.years or 0) if day.year is None else day.year]
    else:
        years = list(range(first, first + _YEARS_AHEAD))
    return [year for year in years if year in _YEARS]


def _months(day: Day, context: TimeContext, since: date) -> Iterator[list[date]]:
    """The months in which the day may lie, each as its dates."""
    if day.months is not None:
        year, month = divmod(context.today.year * 12 + context.today.month - 1 + day.months, 12)
        if day.month in (None, month + 1) and not day.lunar:
            yield _month(year, month + 1)
        return
    # In January the lunar year is still the old one.
    for year in _years(day, context, since.year - day.lunar):
        for month in [day.month] if day.month else range(1, 13):
            yield festivals.lunar_month(year, month, day.leap) if day.lunar else _month(year, month)


def _month(year: int, month: int) -> list[date]:
    return days_between(date(year, month, 1), date(year, month, monthrange(year, month)[1]))


def _pick(day: Day, month: list[date]) -> list[date]:
    if day.day is not None:
        return _nth(month, day.day)
    if day.nth is not None:
        wanted = weekdays_of(day)
        first = _nth([found for found in month if found.weekday() in wanted[:1]], day.nth)
        return [found + timedelta(weekday - wanted[0]) for found in first for weekday in wanted]
    if day.stretch:
        first_day, last_day = day.stretch
        return month[first_day - 1 : last_day if last_day > 0 else None]
    return month


def _nth(dates: list[date], number: int) -> list[date]:
    return [dates[number - (number > 0)]] if 1 <= abs(number) <= len(dates) else []


def _festival(day: Day, context: TimeContext, since: date, text: str) -> list[date]:
    assert day.festival
    if day.holiday:
        since -= timedelta(7)
    if known := festivals.FESTIVALS.get(day.festival):
        # 2027年除夕 is the one that falls in 2027, though it ends the lunar year before.
        if _names_year(day) and (years := _years(day, context, since.year)):
            since = date(years[0], 1, 1)
        elif _names_year(day):
            raise _no_such_date(text)
        [found] = _on_calendar(known, context, since, text)
    else:
        terms = (festivals.solar_term(day.festival, year) for year in _years(day, context, since.year))
        if not (ahead := [term for term in terms if term >= since or _names_year(day)]):
            raise _no_such_date(text)
        found = ahead[0]
    return _days_off_around(found, context) if day.holiday else [found]


def _days_off_around(day: date, context: TimeContext) -> list[date]:
    if not context.term or day not in context.term.holidays:
        raise Unclear("day", wording.WHICH_HOLIDAY)
    first = last = day
    while not _is_workday(first - timedelta(1), context):
        first -= timedelta(1)
    while not _is_workday(last + timedelta(1), context):
        last += timedelta(1)
    return days_between(first, last)


def _no_such_date(text: str) -> Unclear:
    return Unclear("day", wording.NO_SUCH_DATE.format(text=text))


def _contradiction(day: date, text: str) -> Unclear:
    weekday = wording.WEEKDAY_NAMES[day.weekday()]
    return Unclear("day", wording.CONTRADICTION.format(text=text, day=day, weekday=weekday))
