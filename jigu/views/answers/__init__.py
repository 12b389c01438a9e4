"""Each kind of result as chat text. A module here registers its kinds with `answer`."""

from jigu.views.answers import (
    absences,
    advice,
    calendars,
    days,
    exams,
    holidays,
    lists,
    notices,
    reviews,
    school,
    usage,
    warnings,
    weather,
)
from jigu.views.answers.registry import answer

__all__ = [
    "absences",
    "advice",
    "answer",
    "calendars",
    "days",
    "exams",
    "holidays",
    "lists",
    "notices",
    "reviews",
    "school",
    "usage",
    "warnings",
    "weather",
]
