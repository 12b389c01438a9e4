"""Each kind of result as chat text. A module here registers its kinds with `answer`."""

from jigu.views.answers import absences, calendars, days, holidays, lists, notices, school, warnings, weather
from jigu.views.answers.registry import answer

__all__ = ["absences", "answer", "calendars", "days", "holidays", "lists", "notices", "school", "warnings", "weather"]
