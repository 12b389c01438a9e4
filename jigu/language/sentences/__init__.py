"""The kinds of sentence. Each module has `RULES`: phrasings, each with the function that reads it."""

from jigu.language.scene import Rule
from jigu.language.sentences import (
    adding,
    changing,
    chatter,
    classes,
    deleting,
    facts,
    finishing,
    notifying,
    plans,
    questions,
    refusals,
    reminding,
    routine,
    terms,
)

# Tried in this order. Those that name something known come before those that take any title.
_KINDS = (
    notifying,
    refusals,
    plans,
    questions,
    terms,
    routine,
    classes,
    finishing,
    changing,
    deleting,
    reminding,
    facts,
    adding,
    chatter,
)

RULES: list[Rule] = [rule for kind in _KINDS for rule in kind.RULES]
