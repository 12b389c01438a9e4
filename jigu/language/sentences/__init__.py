"""The kinds of sentence. Each module has `RULES`: phrasings, each with the function that reads it."""

from jigu.language.scene import Rule
from jigu.language.sentences import (
    absences,
    adding,
    advice,
    block_edits,
    changing,
    chatter,
    classes,
    correcting,
    deleting,
    facts,
    finishing,
    holidays,
    notifying,
    pictures,
    plans,
    progress,
    questions,
    refusals,
    reminding,
    routine,
    terms,
    weather,
)

# Tried in this order. Those that name something known come before those that take any title.
_KINDS = (
    correcting,
    pictures,
    weather,
    holidays,
    absences,
    notifying,
    advice,
    block_edits,
    refusals,
    progress,
    plans,
    questions,
    terms,
    routine,
    facts,
    classes,
    finishing,
    changing,
    deleting,
    reminding,
    adding,
    chatter,
)

RULES: list[Rule] = [rule for kind in _KINDS for rule in kind.RULES]
