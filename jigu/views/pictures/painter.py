"""Painting a sheet, from the top: title, day headings, banners, the grid, notes and the legend."""

from itertools import pairwise

from jigu.views.pictures import colours, wording
from jigu.views.pictures.canvas import Canvas, Rectangle
from jigu.views.pictures.colours import DEADLINE, INK, MUTED, RULE, WHITE, Colour, mix
from jigu.views.pictures.fonts import Typeface
from jigu.views.pictures.layout import GAP, GRID_LEFT, MARGIN, WIDTH, Layout, Text, fit, lay_out, style_for
from jigu.views.pictures.sheets import Banner, Column, Sheet

_HEADER, _FOOTER = 190, 104
_RADIUS = 12
_NOTE_SIZE, _NOTE_LINE = 26, 40
_MOST_BANNERS, _MOST_NOTES = 5, 12
# A crowded day could otherwise stretch a picture past what a phone shows and a small server holds.
_TALLEST_GRID = 4200

Stack = list[tuple[Banner, Text]]


def paint(sheet: Sheet, typeface: Typeface) -> bytes:
    layout = lay_out(sheet, typeface)
    columns = list(zip(sheet.columns, pairwise(layout.edges), strict=True))
    stacks = [_stack(column, right - left, typeface) for column, (left, right) in columns]
    notes = _note_lines(sheet, layout, stacks, typeface)

    has_dates = any(column.subheading for column in sheet.columns)
    banners_top = _HEADER + (GAP if len(columns) == 1 else 104 if has_dates else 76)
    grid_top = banners_top + max(sum(text.height for _, text in stack) for stack in stacks) + 12
    grid_bottom = grid_top + max(layout.axis.values())
    notes_top = grid_bottom + 44
    canvas = Canvas(WIDTH, notes_top + len(notes) * _NOTE_LINE + _FOOTER - 24, typeface)

    canvas.text((GRID_LEFT, 76), sheet.title, 56, INK, bold=True)
    canvas.text((GRID_LEFT, 142), typeface.printable(sheet.subtitle), 30, MUTED)
    canvas.fill((GRID_LEFT, _HEADER, WIDTH - MARGIN + GAP, grid_bottom + 18), WHITE, 18)
    for (column, (left, right)), stack in zip(columns, stacks, strict=True):
        if len(columns) > 1:
            _heading(canvas, column, (left, _HEADER, right + GAP, grid_bottom + 18))
        _banners(canvas, stack, left, right, banners_top)
    _grid(canvas, layout, grid_top)
    for column, (left, right) in columns:
        _marks(canvas, column, layout, (left, grid_top, right, grid_bottom))
    for number, line in enumerate(notes):
        canvas.text((GRID_LEFT, notes_top + 16 + number * _NOTE_LINE), line, _NOTE_SIZE, mix(INK, MUTED, 0.5))
    _footer(canvas, sheet, notes_top + len(notes) * _NOTE_LINE + 28)
    return canvas.png()


def _stack(column: Column, width: int, typeface: Typeface) -> Stack:
    return [
        (banner, fit(banner.title, (banner.label,), width - 4 * GAP, style_for(width), typeface))
        for banner in column.banners[:_MOST_BANNERS]
    ]


def _note_lines(sheet: Sheet, layout: Layout, stacks: list[Stack], typeface: Typeface) -> list[str]:
    notes = list(layout.notes)
    for column, stack in zip(sheet.columns, stacks, strict=True):
        unread = [*(banner for banner, text in stack if text.cut), *column.banners[_MOST_BANNERS:]]
        notes += [f"{column.heading} {banner.label} {banner.title}" for banner in unread]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [wording.MORE_NOTES.format(count=len(notes) - _MOST_NOTES)]
    width = WIDTH - MARGIN - GRID_LEFT
    return [line for note in (*notes, sheet.note) for line in typeface.wrap(note, _NOTE_SIZE, width)]


def _heading(canvas: Canvas, column: Column, box: Rectangle) -> None:
    left, top, right, _ = box
    is_today = column.now is not None
    if is_today:
        canvas.fill(box, colours.TODAY, 18)
    middle = (left + right) / 2
    canvas.text((middle, top + 38), wording.TODAY if is_today else column.heading, 30, INK, "mm", bold=True)
    for line in canvas.typeface.wrap(column.subheading, 23, right - left)[:1]:
        canvas.text((middle, top + 76), line, 23, MUTED, "mm")


def _banners(canvas: Canvas, stack: Stack, left: int, right: int, top: int) -> None:
    for banner, text in stack:
        box = (left + 2 * GAP, top + GAP, right - GAP, top + text.height - GAP)
        if banner.colour == DEADLINE:
            canvas.fill(box, DEADLINE, _RADIUS)
            _words(canvas, box, text, WHITE, mix(WHITE, DEADLINE, 0.08))
        else:
            _card(canvas, box, banner.colour, True, text)
        top += text.height


def _grid(canvas: Canvas, layout: Layout, top: int) -> None:
    for minute, y in layout.axis.items():
        if minute % 60 == 0:
            canvas.fill((GRID_LEFT, top + y - 1, WIDTH - MARGIN + GAP, top + y + 1), mix(RULE, WHITE, 0.3))
            canvas.text((GRID_LEFT - 10, top + y), f"{minute // 60}:00", 22, MUTED, "rm")
    for box in layout.boxes:
        start, end = (top + layout.axis[minute] for minute in box.card.span)
        rectangle = (box.left, start + GAP, box.right + GAP, end - GAP)
        _card(canvas, rectangle, box.card.colour, box.card.fixed, box.text)


def _card(canvas: Canvas, box: Rectangle, colour: Colour, fixed: bool, text: Text | None = None) -> None:
    """What is fixed is solid; what Jigu may move is a dashed outline."""
    if fixed:
        canvas.fill(box, mix(colour, WHITE, 0.74), _RADIUS)
    else:
        canvas.dashed(box, mix(colour, WHITE, 0.15), mix(colour, WHITE, 0.96), _RADIUS)
    if text:
        _words(canvas, box, text, mix(colour, (0, 0, 0), 0.48), mix(colour, INK, 0.62))


def _words(canvas: Canvas, box: Rectangle, text: Text, title: Colour, detail: Colour) -> None:
    style = text.style
    x, y = box[0] + style.padding, box[1] + style.padding - 3
    for line in text.title:
        canvas.text((x, y + style.title_line / 2), line, style.title, title, bold=True)
        y += style.title_line
    for line in text.details:
        canvas.text((x, y + style.detail_line / 2), line, style.detail, detail)
        y += style.detail_line


def _marks(canvas: Canvas, column: Column, layout: Layout, box: Rectangle) -> None:
    """A red line at each deadline. Across a card, only its dot, which hides no word."""
    left, top, right, bottom = box
    for minute in column.deadlines:
        offset = layout.y(minute)
        y = top + offset if offset is not None else top if minute < min(layout.axis) else bottom
        if not any(card.span.start < minute < card.span.end for card in column.cards):
            canvas.fill((left + GAP, y - 2, right - GAP, y + 2), DEADLINE, 2)
        canvas.fill((left - 2, y - 7, left + 12, y + 7), DEADLINE, 7)


def _footer(canvas: Canvas, sheet: Sheet, y: int) -> None:
    canvas.text((WIDTH - MARGIN - 8, y), wording.BRAND, 26, mix(MUTED, WHITE, 0.3), "rm", bold=True)
    if not sheet.has_legend:
        return
    x = GRID_LEFT
    for name, fixed in ((wording.FIXED, True), (wording.MOVABLE, False)):
        _card(canvas, (x, y - 16, x + 56, y + 16), colours.EVENT, fixed)
        x += 100 + round(canvas.text((x + 68, y), name, 26, MUTED))
    canvas.fill((x, y - 2, x + 56, y + 2), DEADLINE, 2)
    canvas.fill((x, y - 7, x + 14, y + 7), DEADLINE, 7)
    canvas.text((x + 68, y), wording.DEADLINE, 26, MUTED)
