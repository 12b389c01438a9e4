"""The notation of phrasings and vocabulary: regular expressions, made easier to read.

    a b          either; a space parts alternatives, and the longer is tried first
    (a|b)        a group that captures nothing
    <NAME>       an entry of the vocabulary
    {name}       a slot, handed to the rule's function; `SLOTS` says what each may hold

Compiling costs far more than matching, so a pattern is compiled only for a message that holds the
characters which it cannot do without.
"""

import re
from functools import cache, lru_cache

from jigu.language.vocabulary import VOCABULARY

# Every repetition is bounded. Only `question` takes a "?", so no question is ever read as an order.
SLOTS = {
    "when": "<TIME>([,的]?<TIME>){0,3}",
    "other": "<TIME>([,的]?<TIME>){0,3}",
    "verb": "<LONG_VERB>|[^,?]",
    "rest": "[^?]{0,200}?",
    "question": "[^,]{1,80}",
}
_WITHIN_A_CLAUSE = "[^,?]{0,50}?"

_GROUP = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
_ATOM = re.compile(rf"(\\.|\[[^]]*]|<[A-Z_]+>|\{{[a-z]+}}|{_GROUP}|.)([?*+]|\{{[\d,]+}})?\??")
_BRANCH = re.compile(rf"(?:{_GROUP}|[^|])+")


@cache
def compiled(pattern: str, before: str = "", after: str = "") -> re.Pattern[str]:
    return re.compile(f"{_expanded(before)}{_expanded(pattern)}{after}", re.DOTALL)


@lru_cache(maxsize=4096)
def may_match(pattern: str, letters: frozenset[str]) -> bool:
    """False only if a text made of these characters cannot match."""
    return any(
        needed <= letters and all(may_match(part, letters) for part in parts)
        for needed, parts in _requirements(pattern)
    )


@cache
def _expanded(pattern: str) -> str:
    body = "|".join(sorted(pattern.split(), key=len, reverse=True))
    body = re.sub(r"\{([a-z]+)}", _slot, body)
    body = re.sub(r"(?<!\\)\((?!\?)", "(?:", body)
    return "(?:" + re.sub(r"(?<!\?P)<([A-Z_]+)>", lambda name: _expanded(VOCABULARY[name[1]]), body) + ")"


def _slot(name: re.Match[str]) -> str:
    return f"(,?(?P<{name[1]}>{SLOTS.get(name[1], _WITHIN_A_CLAUSE)}),?)"


@cache
def _requirements(pattern: str) -> list[tuple[frozenset[str], list[str]]]:
    """For each alternative, the characters that it needs and the smaller patterns that must match too."""
    found: list[tuple[frozenset[str], list[str]]] = []
    for alternative in pattern.split():
        if alternative.isalnum():
            found.append((frozenset(alternative), []))
            continue
        atoms = [atom for atom, times in _ATOM.findall(alternative) if times[:2] not in ("?", "*", "{0")]
        parts = [part for atom in atoms if (part := _inner(atom))]
        found.append((frozenset(atom for atom in atoms if atom.isalnum()), parts))
    return found


def _inner(atom: str) -> str | None:
    if atom.startswith("<"):
        return VOCABULARY.get(atom[1:-1])
    if atom.startswith("(") and not atom.startswith("(?"):
        return " ".join(_BRANCH.findall(atom[1:-1]))
    return " ".join(atom[1:-1]) if atom.startswith("[") and atom[1:-1].isalnum() else None
