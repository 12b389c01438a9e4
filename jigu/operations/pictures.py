"""Asking for days or the timetable as a picture. Each result is also its plain kind, and reads as that."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self

from pydantic import model_validator

from jigu.data.records import Event, Todo, Work
from jigu.operations import wording
from jigu.operations.agenda import Agenda, agenda_of
from jigu.operations.base import Query
from jigu.operations.context import Context
from jigu.operations.courses import ListCourses, Timetable
from jigu.operations.shared import OnDays

_MOST_DAYS = 7


@dataclass(frozen=True)
class AgendaPicture(Agenda):
    # All of the term's, so that a course has the same colour in every picture.
    courses: tuple[str, ...] = ()
    # The course behind a block of work or an event, by the block's kind and source.
    course_of: dict[tuple[str, int | None], str] = field(default_factory=dict)
    # Whether there are todos that no block shows, because some day to come has no plan.
    unplanned: bool = False


@dataclass(frozen=True)
class TimetablePicture(Timetable):
    pass


class DrawAgenda(OnDays, Query):
    """Send a picture of one day or of up to seven: classes, events, deadlines and any saved plan."""

    TOPIC = "plans"

    @model_validator(mode="after")
    def _fits_a_phone(self) -> Self:
        if self.final - self.first >= timedelta(_MOST_DAYS):
            raise ValueError(wording.TOO_MANY_DAYS_TO_DRAW.format(limit=_MOST_DAYS))
        return self

    def run(self, context: Context) -> AgendaPicture:
        store, agenda = context.store, agenda_of(context, self.first, self.final)
        courses = tuple(dict.fromkeys(course.name for course in context.classes.current_courses(self.first)))
        items: dict[tuple[str, int | None], Todo | Event | None] = {
            ("event", event.id): event for event in store.find(Event, self.first, self.final)
        }
        for block in store.find(Work, self.first, self.final):
            items[block.kind, block.id] = store.get(Todo, block.item) if block.kind == "todo" else None
        course_of = {
            key: course
            for key, item in items.items()
            if item and (course := item.course or next((c for c in courses if c in item.title), None))
        }
        coming = [day for day in agenda.days if day.date >= context.today]
        unplanned = bool(coming and store.in_force(Todo)) and not any(day.planned for day in coming)
        return AgendaPicture(**vars(agenda), courses=courses, course_of=course_of, unplanned=unplanned)


class DrawTimetable(Query):
    """Send a picture of the weekly timetable."""

    TOPIC = "courses"

    def run(self, context: Context) -> Timetable:
        timetable = ListCourses().run(context)
        return TimetablePicture(**vars(timetable)) if timetable.courses else timetable
