"""Courses as running text: one to a line, a few lines each, or under a heading for each weekday."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jigu.errors import JiguError
from jigu.importers import wording
from jigu.importers.containers.grid import Row, filled
from jigu.importers.draft import Draft, Meeting
from jigu.importers.text import spelling, vocabulary
from jigu.importers.text.entries import TIMES, has_name, kinds_of
from jigu.importers.text.headers import day_header
from jigu.importers.text.meetings import meetings_in, within
from jigu.importers.text.pieces import Piece, pieces_of

# Jigu's own lines: `0 8:00-9:40 高等数学`, where 0 is Monday.
_OWN_LINE = re.compile(rf"\s*([0-9])[ \t,;]+(?={spelling.HOURS.pattern})")
_BULLET = re.compile(r"^(\n?)\s*(?:\d\d?[.、)）](?!\d)|[-*•·#>]+\s|[①-⑳]|\d\d?\t(?=\D))")
_TITLE = re.compile("课程?表|学年|学期|作息|时间表|^我的|[:：]$")


@dataclass(frozen=True)
class _Line:
    where: str
    text: str
    pieces: list[Piece]

    @property
    def is_timed(self) -> bool:
        return bool(kinds_of(self.pieces) & {"periods", "hours"})


def read_lines(rows: Sequence[Row], draft: Draft) -> Iterator[tuple[str, Meeting]]:
    lines = _lines(rows, draft)
    timed = [line for line in lines if line.is_timed]
    line_each = 2 * sum(has_name(line.pieces) for line in timed) >= len(timed) or _has_names_like_people(
        timed, lines
    )
    weekday = None
    for chunk in _chunks(lines, line_each):
        if (heading := day_header(chunk[0].text)) is not None:
            weekday = heading
            continue
        pieces = [replace(p, line=1000 * at + p.line) for at, line in enumerate(chunk) for p in line.pieces]
        if not kinds_of(pieces) & TIMES and not any(vocabulary.is_course(piece.text) for piece in pieces):
            continue
        day = weekday
        for meeting in meetings_in(pieces, chunk[0].where, draft):
            has_time = meeting.periods or meeting.hours
            # `周一：1-2节 高数；3-4节 英语` says its weekday once.
            found = within(meeting, Meeting(weekday=day)) if has_time else meeting
            day = found.weekday if line_each and found.weekday is not None else day
            if found.name or found.weekday is not None:
                yield next((line.where for line in chunk if found.name in line.text), chunk[0].where), found
        if (
            line_each
            and pieces[pieces[0].kind == "gap"].kind == "weekday"
            and re.match(r"\s*\w{2,3}[:：]", chunk[0].text)
        ):
            weekday = day


def _lines(rows: Sequence[Row], draft: Draft) -> list[_Line]:
    texts = [
        (cells[-1].row, "\t".join(cell.text for cell in cells)) for row in rows if (cells := filled(row))
    ]
    own = {at: match for at, (_, text) in enumerate(texts) if (match := _own_line(text))}
    digits = {match[1] for match in own.values()}
    if "7" in digits and "0" not in digits:
        raise JiguError(wording.MONDAY_IS_ZERO)
    if digits and "0" not in digits:
        draft.assume(wording.COUNTED_FROM_ZERO)
    lines = []
    for at, (where, text) in enumerate(texts):
        if at in own:
            text = (
                f"星期{int(own[at][1]) + 1} {text[own[at].end() :]}"
                if own[at][1] < "7"
                else text[own[at].end() :]
            )
        line = _Line(where, text, pieces_of(_BULLET.sub(r"\1", text)))
        if line.pieces and (line.is_timed or day_header(text) is not None or not _TITLE.search(text.strip())):
            lines.append(line)
    return lines


def _own_line(text: str) -> re.Match[str] | None:
    folded = spelling.fold(text)
    match = _OWN_LINE.match(folded)
    if not match or spelling.WEEKDAY.search(folded):
        return None
    # With nothing after the times, it is a row of a bell schedule.
    return match if spelling.HOURS.sub("", folded[match.end() :]).strip() else None


def _has_names_like_people(timed: list[_Line], lines: list[_Line]) -> bool:
    return not any(has_name(line.pieces) for line in lines if line not in timed)


def _chunks(lines: list[_Line], line_each: bool) -> list[list[_Line]]:
    """The lines to read together. A heading stands alone."""
    chunks: list[list[_Line]] = []
    for line in lines:
        heading = day_header(line.text) is not None
        kinds = kinds_of(line.pieces)
        doubtful = line.is_timed and any(piece.kind == "teacher" and not piece.sure for piece in line.pieces)
        opens = line_each and (
            has_name(line.pieces) or doubtful or (line.pieces[0].kind == "gap" and "weekday" in kinds)
        )
        if not chunks or heading or opens or day_header(chunks[-1][0].text) is not None:
            chunks.append([])
        chunks[-1].append(line)
    return chunks
