"""What the student has taken on: events, todos, goals and reminders."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from jigu.data import wording
from jigu.data.records.base import Record
from jigu.data.repeat import Repeat
from jigu.data.values import Date, Hours, Minutes, Moment, Priority, Text

Tag = Literal["exam", "quiz", "pre"]
PerWeek = Annotated[int, Field(ge=1, le=7, strict=True)]
SittingMinutes = Annotated[int, Field(ge=1, le=720, strict=True)]

LONGEST_EVENT = timedelta(366)


def _recurrences(
    first: datetime, repeat: Repeat | None, since: date, last: date | None
) -> Iterator[datetime]:
    if repeat:
        yield from (datetime.combine(day, first.time()) for day in repeat.days(first.date(), since, last))
    elif since <= first.date() <= (last or date.max):
        yield first


class Event(Record):
    """`start` and `end` are those of the first occurrence. An all-day event runs midnight to midnight."""

    KIND = "event"

    title: Text
    start: Moment
    end: Moment
    fixed: bool = True
    all_day: bool = False
    location: Text | None = None
    tag: Tag | None = None
    course: Text | None = None
    repeat: Repeat | None = None
    skipped: tuple[Date, ...] = ()
    # The fields that hold a default, which the receipt names.
    assumed: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.end <= self.start:
            raise ValueError(wording.END_BEFORE_START)
        if self.length > LONGEST_EVENT:
            raise ValueError(wording.EVENT_TOO_LONG)
        return self

    @property
    def label(self) -> str:
        return self.title

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def active_days(self) -> tuple[date, date]:
        if self.repeat is None:
            return self.start.date(), (self.end - timedelta(minutes=1)).date()
        until = self.repeat.until
        return self.start.date(), until + timedelta(self.length.days + 1) if until else date.max

    def starts(self, since: date, last: date | None = None) -> Iterator[datetime]:
        """The occurrences that begin on these days."""
        found = _recurrences(self.start, self.repeat, since, last)
        return (start for start in found if start.date() not in self.skipped)

    def next_start(self, now: datetime) -> datetime | None:
        """The first occurrence that is not over."""
        return next((s for s in self.starts((now - self.length).date()) if s + self.length > now), None)


class Todo(Record):
    """A repeating todo is one record whose `due` is that of the oldest round not finished."""

    KIND = "todo"

    title: Text
    due: Moment | None = None
    minutes: Minutes = 60
    priority: Priority = "normal"
    earliest: Moment | None = None
    prefer: Hours | None = None
    splittable: bool = True
    course: Text | None = None
    repeat: Repeat | None = None
    # The id of the exam, quiz or pre that it prepares for.
    prepares: int | None = None
    done_at: Moment | None = None
    assumed: tuple[str, ...] = ()
    # The user's own first figure, once `minutes` may differ from it; and whether past todos set `minutes`.
    estimate: Minutes | None = None
    learnt: bool = False
    # `minutes` before a progress report revised it. Later rounds still take this long.
    usual: Minutes | None = None
    # What it really took, if the user's reports tell.
    spent: Minutes | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.earliest and self.due and self.earliest >= self.due:
            raise ValueError(wording.EARLIEST_AFTER_DUE)
        if self.repeat and not self.due:
            raise ValueError(wording.REPEAT_NEEDS_DUE)
        return self

    @property
    def label(self) -> str:
        return self.title

    @property
    def subject(self) -> str:
        """What its time is counted and learnt under."""
        return self.course or self.title

    def revised(self, minutes: int) -> Self:
        return self.but(minutes=minutes, usual=self.usual or self.minutes, estimate=self._own_figure())

    def took(self, minutes: int) -> Self:
        return self.but(spent=minutes, estimate=self._own_figure())

    def as_estimated(self) -> Self:
        """With the length that the user gave, or the default."""
        default = type(self).model_fields["minutes"].default if self.learnt else self.usual or self.minutes
        return self.but(minutes=self.estimate or default, estimate=None, learnt=False, usual=None, spent=None)

    def _own_figure(self) -> int | None:
        return None if "minutes" in self.assumed else self.estimate or self.minutes

    def active_days(self) -> tuple[date, date]:
        return date.min, self.done_at.date() if self.done_at else date.max

    def dues(self, now: datetime) -> Iterator[datetime]:
        """Its deadlines from the current round on. A missed round lapses once the next is overdue too."""
        if self.due is None:
            return
        overdue = None
        for due in _recurrences(self.due, self.repeat, self.due.date(), None):
            if due <= now:
                overdue = due
                continue
            yield from filter(None, (overdue, due))
            overdue = None
        if overdue:
            yield overdue

    def current_due(self, now: datetime) -> datetime | None:
        return next(self.dues(now), self.due)


class Goal(Record):
    KIND = "goal"

    title: Text
    per_week: PerWeek = 3
    minutes: SittingMinutes = 30
    prefer: Hours | None = None
    # Days on which the user dropped its sitting.
    rest_days: tuple[Date, ...] = ()
    assumed: tuple[str, ...] = ()
    # When a suggested `per_week` was last raised or lowered by what was kept.
    tuned_on: Date | None = None

    @property
    def label(self) -> str:
        return self.title


class Reminder(Record):
    """Firing never changes it, so undo cannot make it ring twice. `at` is the first firing."""

    KIND = "reminder"
    BEARS_ON_PLANS = False

    title: Text
    at: Moment
    repeat: Repeat | None = None

    @property
    def label(self) -> str:
        return self.title

    def active_days(self) -> tuple[date, date]:
        return self.at.date(), (self.repeat.until or date.max) if self.repeat else self.at.date()

    def firings(self, since: date, last: date | None = None) -> Iterator[datetime]:
        return _recurrences(self.at, self.repeat, since, last)

    def next_firing(self, now: datetime) -> datetime | None:
        return next((at for at in self.firings(now.date()) if at >= now), None)
