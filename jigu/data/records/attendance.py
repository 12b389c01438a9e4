"""The school's rule on absences."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator

from jigu.data import wording
from jigu.data.records.base import Record
from jigu.data.values import Text


def _share(text: str) -> str:
    """`1/3`, `0.25` or `25%`, as a fraction in its lowest terms."""
    try:
        plain = len(text) <= 8 and "e" not in text.lower()
        share = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1) if plain else 0
    except (ValueError, ZeroDivisionError):
        share = 0
    if not 0 < share < 1:
        raise ValueError(wording.BAD_SHARE.format(text=text))
    return str(share)


Share = Annotated[str, AfterValidator(_share)]


class AbsenceLimit(Record):
    """What bars a student from the exam. One that names a course wins over the one that names none."""

    KIND = "absence_limit"
    BEARS_ON_PLANS = False

    course: Text | None = None
    # Of the course's meetings in a term.
    share: Share = "1/3"
    # A plain count, which wins over the share.
    times: int | None = None
    leave_counts: bool = True

    @property
    def label(self) -> str:
        return self.course or ""
