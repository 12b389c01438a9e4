"""The palette, and which course gets which colour."""

from collections.abc import Iterable
from zlib import crc32

Colour = tuple[int, int, int]

PAPER: Colour = (250, 248, 244)
WHITE: Colour = (255, 255, 255)
INK: Colour = (44, 48, 56)
MUTED: Colour = (122, 124, 130)
RULE: Colour = (233, 230, 224)
TODAY: Colour = (255, 248, 228)
# Red means a deadline and nothing else, so no course has it.
DEADLINE: Colour = (208, 62, 56)
EVENT: Colour = (78, 88, 110)
TODO: Colour = (150, 120, 88)
GOAL: Colour = (52, 150, 104)
ROUTINE: Colour = (168, 166, 160)

_COURSES: tuple[Colour, ...] = (
    (62, 126, 214),
    (232, 136, 48),
    (32, 162, 160),
    (142, 100, 208),
    (220, 100, 156),
    (112, 168, 52),
    (212, 172, 24),
    (88, 92, 200),
    (40, 168, 216),
    (184, 88, 192),
    (190, 110, 76),
    (140, 148, 64),
)


def course_colours(names: Iterable[str]) -> dict[str, Colour]:
    """By each name's hash, so that colours outlast a new import; two share one only when all are taken."""
    chosen: dict[str, Colour] = {}
    free: list[Colour] = []
    wanted = {name: crc32(name.encode()) % len(_COURSES) for name in sorted(set(names))}
    # Those that are first to want a colour get it, before any other is moved along.
    firsts = {place: name for name, place in reversed(wanted.items())}
    for name in sorted(wanted, key=lambda name: firsts[wanted[name]] != name):
        free = free or list(_COURSES)
        place = wanted[name]
        chosen[name] = next(colour for colour in _COURSES[place:] + _COURSES[:place] if colour in free)
        free.remove(chosen[name])
    return chosen


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with that share of `other` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
