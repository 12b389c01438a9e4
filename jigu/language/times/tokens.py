"""Finds the parts in normalised text, left to right, taking the longest reading at each place."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from jigu.language.numerals import CHINESE_NUMERALS
from jigu.language.times.parts import Part, Phrase, Token
from jigu.language.times.patterns import AMOUNT, MACROS, RULES
from jigu.language.times.pieces import Parts, UnreadableError
from jigu.language.times.words import WORDS

_LONGEST_WORD = {word[0]: len(word) for word in sorted(WORDS, key=len)}

# Left out of a pattern when the text holds none of their characters.
_COSTLY_MACROS = {"DAYS": "天日周期拜月年", "HOURS": "时头个h"}

_Hit = tuple[re.Match[str], Callable[..., Parts]]


def tokenise(text: str) -> Iterator[Token]:
    hits = _hits(text)
    position = 0
    while position < len(text):
        end, parts = _longest(text, position, hits.get(position, []))
        for part in parts:
            yield Token(position, end, part)
            # A word's further parts follow it with no width of their own.
            position = end
        position = end


@cache
def _compiled(pattern: str, absent: tuple[str, ...]) -> re.Pattern[str]:
    for name, body in reversed(MACROS.items()):
        pattern = pattern.replace(f"<{name}>", "(?!)" if name in absent else body)
    # Looking ahead finds the matches that overlap, too.
    return re.compile(f"(?=({pattern}))")


def _hits(text: str) -> dict[int, list[_Hit]]:
    chars = set(text)
    if re.search(AMOUNT, text):
        chars.add("#")
    absent = tuple(name for name, cue in _COSTLY_MACROS.items() if chars.isdisjoint(cue))
    hits = defaultdict(list)
    for cue, pattern, build in RULES:
        if not any(map(chars.isdisjoint, cue.split())):
            for match in _compiled(pattern, absent if "<SPAN>" in pattern else ()).finditer(text):
                hits[match.start()].append((match, build))
    return hits


def _longest(text: str, start: int, hits: list[_Hit]) -> tuple[int, list[Part]]:
    size = min(_LONGEST_WORD.get(text[start], 0), len(text) - start)
    while size and text[start : start + size] not in WORDS:
        size -= 1
    for match, build in sorted(hits, key=lambda hit: -hit[0].end(1)):
        if len(match[1]) <= size:
            break
        try:
            parts = build(*match.groups()[1:])
        except UnreadableError:
            parts = [Phrase(doubt=match[1])]
        if parts is not None:
            return match.end(1), parts
    if size:
        return start + size, WORDS[text[start : start + size]]
    return _end_of_number(text, start), []


def _end_of_number(text: str, start: int) -> int:
    """A number that begins no time is passed over whole: 12345点 holds no 45点."""
    end = start + 1
    for digits in ("0123456789", CHINESE_NUMERALS):
        while text[start] in digits and end < len(text) and text[end] in digits:
            end += 1
    return end
