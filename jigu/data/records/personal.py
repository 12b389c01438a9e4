"""How the student lives, and what Jigu remembers about them."""

from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from jigu.data import wording
from jigu.data.records.base import Record
from jigu.data.values import Clock, Hours, MinutesInDay, Moment, Text
from jigu.timetable import DAY, Span

BlockMinutes = Annotated[int, Field(ge=5, le=720, strict=True)]
PauseMinutes = Annotated[int, Field(ge=0, le=180, strict=True)]

_SHORTEST_DAY = 240


class Routine(Record):
    """There is at most one. A `sleep` earlier than `wake` begins after midnight."""

    KIND = "routine"

    wake: Clock = 7 * 60 + 30
    sleep: Clock = 23 * 60 + 30
    weekend_wake: Clock | None = None
    nap: Hours | None = None
    meals: tuple[Hours, ...] = (Span(12 * 60, 13 * 60), Span(18 * 60, 19 * 60))
    max_work_minutes: MinutesInDay = 360
    min_block: BlockMinutes = 30
    max_block: BlockMinutes = 120
    break_minutes: PauseMinutes = 10
    buffer_minutes: PauseMinutes = 10

    @model_validator(mode="after")
    def _can_be_lived(self) -> Self:
        if self.min_block > self.max_block:
            raise ValueError(wording.BLOCK_SIZES)
        wakes = [wake for wake in (self.wake, self.weekend_wake) if wake is not None]
        if any((self.sleep - wake) % DAY < _SHORTEST_DAY for wake in wakes):
            raise ValueError(wording.NO_WAKING_HOURS)
        return self

    def wake_on(self, day: date) -> int:
        return self.weekend_wake if day.weekday() >= 5 and self.weekend_wake is not None else self.wake

    def asleep(self, day: date) -> list[Span]:
        wake = self.wake_on(day)
        spans = [Span(self.sleep, wake)] if self.sleep < wake else [Span(0, wake), Span(self.sleep, DAY)]
        return [span for span in spans if span.minutes]

    def sleeps_at(self, day: date, minute: int) -> bool:
        return any(span.start <= minute % DAY < span.end for span in self.asleep(day))


class Fact(Record):
    """A lasting statement about the user. One that was replaced is kept, out of force."""

    KIND = "fact"
    BEARS_ON_PLANS = False

    text: Text
    # A newer fact on the same subject replaces it.
    subject: Text | None = None
    replaced_at: Moment | None = None

    @property
    def label(self) -> str:
        return self.text

    def active_days(self) -> tuple[date, date]:
        return date.min, self.replaced_at.date() if self.replaced_at else date.max
