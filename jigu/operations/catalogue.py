"""Every action by name, and its form as one line of JSON."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from jigu.errors import JiguError
from jigu.operations import (
    absences,
    agenda,
    block_edits,
    calendar_export,
    calendar_import,
    class_changes,
    courses,
    events,
    exams,
    facts,
    goals,
    history,
    holidays,
    imports,
    learning,
    notices,
    pictures,
    plans,
    progress,
    questions,
    remedies,
    reminders,
    review,
    routine,
    shared,
    terms,
    todos,
    usage,
    weather,
    wording,
)
from jigu.operations.base import Action, Operation, Query
from jigu.operations.invalid import refusing_invalid

_MODULES = (
    todos,
    events,
    reminders,
    notices,
    goals,
    facts,
    courses,
    class_changes,
    absences,
    terms,
    holidays,
    weather,
    pictures,
    calendar_export,
    calendar_import,
    routine,
    imports,
    agenda,
    plans,
    block_edits,
    progress,
    questions,
    remedies,
    exams,
    review,
    learning,
    history,
    usage,
    shared,
)

ACTIONS: dict[str, type[Action]] = {
    member.op(): member
    for module in _MODULES
    for member in vars(module).values()
    if isinstance(member, type)
    and issubclass(member, Operation | Query)
    and member.__module__ == module.__name__
}


def parse_action(line: Mapping[str, Any]) -> Action:
    """From `{"op": NAME, …arguments}`. A null argument is one not given."""
    name = str(line.get("op", ""))
    if name not in ACTIONS:
        hint = "".join(wording.DID_YOU_MEAN.format(name=near) for near in get_close_matches(name, ACTIONS, 1))
        raise JiguError(wording.UNKNOWN_OP.format(name=name, hint=hint))
    arguments = {key: value for key, value in line.items() if key != "op" and value is not None}
    with refusing_invalid():
        return ACTIONS[name].model_validate_json(json.dumps(arguments, default=str))


def dump_action(action: Action) -> dict[str, Any]:
    return {"op": action.op(), **action.model_dump(mode="json", exclude_none=True)}


def parse_lines(text: str) -> list[tuple[int, Action]]:
    """One action from each line that is not blank, with the line's number."""
    actions = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                actions.append((number, parse_action(_json_object(line))))
            except JiguError as error:
                raise JiguError(wording.AT_LINE.format(line=number, cause=error)) from error
    return actions


def _json_object(line: str) -> dict[str, Any]:
    try:
        parsed = json.loads(line)
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise JiguError(wording.NOT_JSON)
    return parsed


def _action(value: Action | Mapping[str, Any]) -> Action:
    return value if isinstance(value, Action) else parse_action(value)


# For fields that hold actions, as saved tasks and questions do.
AnyAction = Annotated[Action, PlainValidator(_action), PlainSerializer(dump_action)]
