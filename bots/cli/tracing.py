"""A step of a turn's trace as one line, for `jigu trace` and `jigu chat --debug`."""

import json
import sys

from jigu.data.traces import Step

_LONGEST_VALUE = 160


def step_text(step: Step, *, full: bool = False) -> str:
    details = (
        f"{name}={_value_text(value, full)}"
        for name, value in step.items()
        if name not in ("kind", "seconds") and value not in (None, "", [])
    )
    return f"{step['seconds']:6.2f}s {step['kind']:<8}{' '.join(details)}"


def show_live(step: Step) -> None:
    print(step_text(step), file=sys.stderr, flush=True)


def _value_text(value: object, full: bool) -> str:
    is_one_line = isinstance(value, str) and value.isprintable()
    text = str(value) if is_one_line else json.dumps(value, ensure_ascii=False)
    return text if full or len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
