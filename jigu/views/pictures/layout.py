"""Where each card goes. Time stretches wherever a card needs more room for its words than its minutes give."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import ceil

from jigu.data.values import format_hours
from jigu.timetable import Span
from jigu.views.pictures.fonts import Typeface
from jigu.views.pictures.sheets import Card, Column, Sheet

WIDTH = 1170
MARGIN = 28
GRID_LEFT = 84
GAP = 3

_MOST_LANES = 3
_MOST_TITLE_LINES = 5
# The share of a column's width that each further lane adds, and that a column with nothing in it gets.
_LANE_WEIGHT, _EMPTY_WEIGHT = 0.6, 0.7
# Pixels to the minute: in hours that hold something, and in hours that are empty on every day.
_BUSY, _IDLE = 1.5, 0.8


@dataclass(frozen=True)
class Style:
    """Sizes in pixels."""

    title: int
    detail: int
    padding: int

    @property
    def title_line(self) -> int:
        return round(self.title * 1.28)

    @property
    def detail_line(self) -> int:
        return round(self.detail * 1.36)


_ROOMY, _USUAL, _NARROW = Style(38, 28, 18), Style(30, 23, 11), Style(26, 20, 9)


@dataclass(frozen=True)
class Text:
    title: list[str]
    details: list[str]
    style: Style
    # Whether the title had to be cut, so that a note must give it whole.
    cut: bool

    @property
    def height(self) -> int:
        style = self.style
        lines = len(self.title) * style.title_line + len(self.details) * style.detail_line
        return lines + 2 * (style.padding + GAP) - 4


@dataclass(frozen=True)
class Box:
    card: Card
    left: int
    right: int
    text: Text


@dataclass(frozen=True)
class Layout:
    # The left edge of each column, and the right edge of the last.
    edges: list[int]
    boxes: list[Box]
    # Pixels from the top of the grid, for every hour and for the ends of every card.
    axis: dict[int, int]
    # What the grid could not show whole.
    notes: list[str]

    def y(self, minute: int) -> int | None:
        for before, after in pairwise(self.axis):
            if before <= minute <= after:
                top, bottom = self.axis[before], self.axis[after]
                return top + (bottom - top) * (minute - before) // (after - before)
        return None


def lay_out(sheet: Sheet, typeface: Typeface) -> Layout:
    groups = [list(_clashing(column.cards)) for column in sheet.columns]
    edges = _edges(sheet.columns, groups)
    boxes, notes = [], []
    for column, clashes, (left, right) in zip(sheet.columns, groups, pairwise(edges), strict=True):
        for lanes in clashes:
            shown = lanes[:_MOST_LANES]
            width = (right - left - 2 * GAP) // len(shown)
            for number, lane in enumerate(shown):
                start = left + 2 * GAP + number * width
                for card in lane:
                    text = fit(card.title, card.details, width - 2 * GAP, style_for(right - left), typeface)
                    boxes.append(Box(card, start, start + width - 2 * GAP, text))
                    notes += [_note(column, card)] if text.cut else []
            notes += [_note(column, card) for lane in lanes[_MOST_LANES:] for card in lane]
    return Layout(edges, boxes, _axis(sheet, boxes), notes)


def style_for(column_width: int) -> Style:
    return _ROOMY if column_width > 500 else _USUAL if column_width > 190 else _NARROW


def fit(title: str, details: tuple[str, ...], width: int, style: Style, typeface: Typeface) -> Text:
    room = width - 2 * style.padding
    if room < 3 * style.title:
        style = Style(_NARROW.title - 2, _NARROW.detail - 2, 6)
        room = width - 2 * style.padding
    lines = typeface.wrap(title, style.title, room, bold=True)
    if cut := len(lines) > _MOST_TITLE_LINES:
        lines = [*lines[: _MOST_TITLE_LINES - 1], lines[_MOST_TITLE_LINES - 1][:-1] + "…"]
    wrapped = [line for detail in details for line in typeface.wrap(detail, style.detail, room)[:3]]
    return Text(lines, wrapped, style, cut)


def _clashing(cards: list[Card]) -> Iterator[list[list[Card]]]:
    """Each run of cards that overlap, dealt into as few lanes as hold them."""
    lanes: list[list[Card]] = []
    for card in sorted(cards, key=lambda card: (card.span.start, -card.span.end)):
        free = [lane for lane in lanes if lane[-1].span.end <= card.span.start]
        if lanes and len(free) == len(lanes):
            yield lanes
            lanes, free = [], []
        if free:
            free[0].append(card)
        else:
            lanes.append([card])
    if lanes:
        yield lanes


def _edges(columns: list[Column], groups: list[list[list[list[Card]]]]) -> list[int]:
    weights = [
        1 + _LANE_WEIGHT * (min(_MOST_LANES, max(map(len, clashes), default=1)) - 1)
        if column.cards or column.banners
        else _EMPTY_WEIGHT
        for column, clashes in zip(columns, groups, strict=True)
    ]
    unit = (WIDTH - MARGIN - GRID_LEFT) / sum(weights)
    return [GRID_LEFT + round(unit * total) for total in accumulate(weights, initial=0.0)]


def _axis(sheet: Sheet, boxes: list[Box]) -> dict[int, int]:
    spans = [card.span for column in sheet.columns for card in column.cards]
    ends = [*sheet.hours, *(end for span in spans for end in span)]
    minutes = sorted({*range(min(ends) // 60 * 60, max(ends) + 60, 60), *ends})
    heights = {}
    for piece in map(Span._make, pairwise(minutes)):
        hour = Span(piece.start // 60 * 60, piece.start // 60 * 60 + 60)
        heights[piece] = piece.minutes * (_BUSY if any(map(hour.overlap, spans)) else _IDLE)
    # Short cards first: the room that they gain also serves the long ones beside them.
    for box in sorted(boxes, key=lambda box: box.card.span.minutes):
        own = [piece for piece in heights if piece.overlap(box.card.span)]
        stretch = max(1.0, box.text.height / sum(heights[piece] for piece in own))
        heights.update({piece: heights[piece] * stretch for piece in own})
    return dict(zip(minutes, accumulate(map(ceil, heights.values()), initial=0), strict=True))


def _note(column: Column, card: Card) -> str:
    return f"{column.heading} {format_hours(card.span)} {card.title}"
