"""Finding a font that has Chinese, and fitting text to a width with it."""

import os
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from jigu.errors import JiguError
from jigu.views.pictures import wording

# Best first: a file's name as a pattern, and for its bold companion, what changes in that name.
_KNOWN = (
    ("NotoSans*CJK*-Regular.*", ("-Regular", "-Bold")),
    ("NotoSansSC-Regular.*", ("-Regular", "-Bold")),
    ("SourceHanSans*-Regular.*", ("-Regular", "-Bold")),
    ("PingFang.ttc", None),
    ("Hiragino Sans GB.ttc", None),
    ("STHeiti Light.ttc", ("Light", "Medium")),
    ("msyh.tt[cf]", ("msyh", "msyhbd")),
    ("Deng.ttf", ("Deng", "Dengb")),
    ("simhei.ttf", None),
    ("NotoSans*CJK*", None),
    ("SourceHanSans*", None),
    ("wqy-*.tt[cf]", None),
    ("DroidSansFallback*.ttf", None),
    ("simsun.ttc", None),
    ("Arial Unicode.ttf", None),
    ("uming.ttc", None),
)
_SAMPLE = "课表周08"
# Widths are measured at this size and scaled: every open size costs megabytes with a Chinese font.
_PROBE_SIZE = 100
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\ufe00-\ufe0f\u200d\u20e3\U0001f000-\U0001faff]")
# A line breaks between these: a Latin word or number stays whole, and a bracket or comma with its word.
_PIECE = re.compile(r"[（《「(]?(?:[A-Za-z0-9][A-Za-z0-9:.']*|.)[，。、；：！？）》」),]?")


class Typeface:
    def __init__(self, regular: FreeTypeFont, bold: FreeTypeFont | None = None) -> None:
        self._faces = {False: regular, True: bold or regular}

    def font(self, size: int, bold: bool) -> FreeTypeFont:
        return self._faces[bold].font_variant(size=size)

    def width(self, text: str, size: int, bold: bool = False) -> float:
        return self._faces[bold].getlength(text) * size / _PROBE_SIZE

    def printable(self, text: str) -> str:
        """Less emoji, and whatever else would come out as an empty box."""
        face = self._faces[False]
        return " ".join("".join(c for c in _EMOJI.sub("", text) if c == " " or _has(face, c)).split())

    def wrap(self, text: str, size: int, width: float, bold: bool = False) -> list[str]:
        lines = [""]
        for piece in _PIECE.findall(self.printable(text)):
            for part in [piece] if self.width(piece, size, bold) <= width else piece:
                if lines[-1] and self.width(lines[-1] + part, size, bold) > width:
                    lines.append("")
                lines[-1] = (lines[-1] + part).lstrip()
        lines = [line.rstrip() for line in lines if line]
        # Chinese words are mostly pairs, so one character alone on a line is half a word.
        if len(lines) > 1 and len(lines[-1]) == 1 and len(lines[-2]) > 2 and not lines[-2][-1].isascii():
            lines[-2:] = [lines[-2][:-1].rstrip(), lines[-2][-1] + lines[-1]]
        return lines


def find_typeface(chosen: str | None = None) -> Typeface:
    """The font file that the user chose, or else the best one on this system."""
    if chosen:
        if face := _open(Path(chosen).expanduser()):
            return Typeface(face)
        raise JiguError(wording.BAD_FONT.format(path=chosen))
    files = sorted(file for folder in font_folders() for file in _files_in(folder))
    for pattern, to_bold in _KNOWN:
        for file in files:
            if file.match(pattern) and (face := _open(file)):
                return Typeface(face, _open(file.with_name(file.name.replace(*to_bold))) if to_bold else None)
    raise JiguError(wording.NO_FONT)


def font_folders() -> list[Path]:
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", "~"), "Microsoft/Windows/Fonts")
        folders = [str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")), str(own)]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        folders = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
        # Android, and Windows as WSL sees it.
        folders += ["/system/fonts", "/mnt/c/Windows/Fonts"]
    return [Path(folder).expanduser() for folder in folders]


def _files_in(folder: Path) -> Iterator[Path]:
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def _open(file: Path) -> FreeTypeFont | None:
    """Of a collection, the Simplified Chinese face: the first is often Japanese, whose characters differ."""
    faces = []
    for index in count():
        try:
            face = FreeTypeFont(file, _PROBE_SIZE, index, layout_engine=ImageFont.Layout.BASIC)
        except (OSError, ValueError):
            break
        faces.append(face)
        if (face.getname()[0] or "").endswith(" SC"):
            faces = [face]
            break
    return faces[0] if faces and all(_has(faces[0], character) for character in _SAMPLE) else None


def _has(face: FreeTypeFont, character: str) -> bool:
    # No font has U+FFFF, so that draws the sign for a missing character.
    missing = "\uffff"
    if face.getbbox(character) != face.getbbox(missing):
        return True
    return bytes(face.getmask(character)) != bytes(face.getmask(missing))
