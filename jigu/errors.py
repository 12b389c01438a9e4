"""Failures that the user can mend. Anything else is a bug, and keeps its traceback."""


class JiguError(Exception):
    """Jigu declined, and changed nothing. The text is for the student: the cause, then the next step."""
