"""How events, todos and reminders recur."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Annotated, Literal

from pydantic import Field

from jigu.data.values import WEEKDAYS, YEARS, Date, Model, Weekday
from jigu.timetable import monday_of

_LAST_DAY = date(YEARS[-1], 12, 31)


class Repeat(Model):
    """A rule, counted from the day of the first occurrence. Months that lack that day are skipped."""

    unit: Literal["day", "week", "month", "year"]
    every: Annotated[int, Field(ge=1, le=366)] = 1
    # For weeks; without any, the first occurrence's weekday.
    weekdays: tuple[Weekday, ...] = ()
    # For months: the last day of each, in place of the first occurrence's day.
    month_end: bool = False
    # For years: the same day of the lunar calendar.
    lunar: bool = False
    until: Date | None = None

    def falls_on(self, first: date, day: date) -> bool:
        if not first <= day <= (self.until or _LAST_DAY):
            return False
        if self.unit == "day":
            return (day - first).days % self.every == 0
        if self.unit == "week":
            weekdays = self.weekdays or (WEEKDAYS[first.weekday()],)
            weeks = (monday_of(day) - monday_of(first)).days // 7
            return weeks % self.every == 0 and WEEKDAYS[day.weekday()] in weekdays
        if self.unit == "month":
            wanted = monthrange(day.year, day.month)[1] if self.month_end else first.day
            months = (day.year - first.year) * 12 + day.month - first.month
            return months % self.every == 0 and day.day == wanted
        if self.lunar:
            return _same_lunar_day(first, day, self.every)
        return (day.year - first.year) % self.every == 0 and (day.month, day.day) == (first.month, first.day)

    def days(self, first: date, since: date, last: date | None = None) -> Iterator[date]:
        """The days on which it falls, from `since` to `last`, both included."""
        day, end = max(first, since), min(last or _LAST_DAY, self.until or _LAST_DAY)
        while day <= end:
            if self.falls_on(first, day):
                yield day
            day += timedelta(1)

    def following_its_start(self) -> "Repeat":
        """The rule for an item whose start is moved: a single weekday moves along with it."""
        return self.model_copy(update={"weekdays": ()}) if len(self.weekdays) == 1 else self


def _same_lunar_day(first: date, day: date, every: int) -> bool:
    from borax.calendars.lunardate import LunarDate

    start, this = (LunarDate.from_solar(solar) for solar in (first, day))
    if this.leap or this.month != start.month or (this.year - start.year) % every:
        return False
    # A 30th falls on the 29th in years when the month is short.
    return bool(this.day == start.day or (start.day == 30 and this.after(1).day == 1))
