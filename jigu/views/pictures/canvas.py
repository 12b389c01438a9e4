"""Smooth shapes and text on one image."""

from collections import defaultdict
from io import BytesIO

from PIL import Image, ImageDraw

from jigu.views.pictures.colours import PAPER, Colour
from jigu.views.pictures.fonts import Typeface

Rectangle = tuple[int, int, int, int]
Words = tuple[tuple[float, float], str, Colour, str]

# Pillow draws jagged curves. To spare memory, only corners are drawn large and shrunk.
_FINER = 4
_DASH = 9


class Canvas:
    def __init__(self, width: int, height: int, typeface: Typeface) -> None:
        self._image = Image.new("RGB", (width, height), PAPER)
        # Written last, by size and weight, so that one font is open at a time.
        self._texts: defaultdict[tuple[int, bool], list[Words]] = defaultdict(list)
        self.typeface = typeface

    def text(
        self,
        at: tuple[float, float],
        text: str,
        size: int,
        colour: Colour,
        anchor: str = "lm",
        bold: bool = False,
    ) -> float:
        """Returns its width. `anchor` is Pillow's; by default `at` is the middle of its left edge."""
        self._texts[size, bold].append((at, text, colour, anchor))
        return self.typeface.width(text, size, bold)

    def fill(self, box: Rectangle, colour: Colour, radius: int = 0) -> None:
        left, top, right, bottom = box
        if right <= left or bottom <= top:
            return
        radius = min(radius, (right - left) // 2, (bottom - top) // 2)
        self._image.paste(colour, (left + radius, top, right - radius, bottom))
        self._image.paste(colour, (left, top + radius, right, bottom - radius))
        if radius:
            disc = Image.new("L", (2 * radius * _FINER,) * 2)
            ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
            disc = disc.reduce(_FINER)
            for x in (left, right - 2 * radius):
                for y in (top, bottom - 2 * radius):
                    self._image.paste(colour, (x, y), disc)

    def dashed(self, box: Rectangle, line: Colour, inside: Colour, radius: int) -> None:
        left, top, right, bottom = box
        self.fill(box, line, radius)
        self.fill((left + 2, top + 2, right - 2, bottom - 2), inside, radius - 2)
        for x in range(left + radius + 2, right - radius - _DASH // 2, _DASH + 6):
            self.fill((x, top, x + 6, bottom), inside)
        for y in range(top + radius + 2, bottom - radius - _DASH // 2, _DASH + 6):
            self.fill((left, y, right, y + 6), inside)

    def png(self) -> bytes:
        draw = ImageDraw.Draw(self._image)
        for (size, bold), texts in self._texts.items():
            font = self.typeface.font(size, bold)
            for at, text, colour, anchor in texts:
                draw.text(at, text, colour, font, anchor)
        file = BytesIO()
        self._image.save(file, "PNG")
        return file.getvalue()
