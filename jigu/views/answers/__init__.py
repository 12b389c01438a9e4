"""Each kind of result as chat text. A module here registers its kinds with `answer`."""

from jigu.views.answers import days, lists, notices, school, warnings
from jigu.views.answers.registry import answer

__all__ = ["answer", "days", "lists", "notices", "school", "warnings"]
