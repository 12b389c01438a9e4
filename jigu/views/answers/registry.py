"""The table from each kind of result to its text."""

from datetime import datetime
from functools import singledispatch

from jigu.operations.base import Result


@singledispatch
def answer(result: Result, now: datetime) -> str:
    """Short plain lines, which read well on a phone and in a terminal alike."""
    raise NotImplementedError(f"no text is registered for {type(result).__name__}")
