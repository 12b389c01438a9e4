"""Chooses a reader by a file's content, and says why when none finds a course."""

import io
import re
from datetime import date, tzinfo
from zipfile import ZipFile

from jigu.errors import JiguError
from jigu.importers import limits, wording
from jigu.importers.calendars import is_calendar
from jigu.importers.containers import excel, html
from jigu.importers.containers.delimited import text_grids
from jigu.importers.containers.grid import Grid, within_limits
from jigu.importers.containers.pdf import pdf_grids
from jigu.importers.containers.word import word_grids
from jigu.importers.decoding import decode
from jigu.importers.draft import Draft
from jigu.importers.formats import apps
from jigu.importers.formats.ics import read_calendar
from jigu.importers.formats.model import read_answer
from jigu.importers.layouts.tables import read_grids
from jigu.importers.reading import ImageReader, Reading
from jigu.importers.text.spelling import WEEKDAY

_PICTURES = {
    rb"\x89PNG": "image/png",
    rb"\xff\xd8\xff": "image/jpeg",
    rb"GIF8[79]a": "image/gif",
    rb"RIFF....WEBP": "image/webp",
}
# What a file with no course in it is instead.
_SIGNS = {
    r"(?i)type\s*=\s*.?password|请重新登录|登录超时": wording.LOGIN,
    r"(?i)<i?frame\b": wording.FRAMES,
    r"成绩|绩点": wording.GRADES,
    r"考试(?:安排|时间|日程)|座位号|考场": wording.EXAMS,
}
_MAX_MODEL_CHARS = 20_000


def read_file(
    content: bytes, zone: tzinfo, term_start: date | None, image_reader: ImageReader | None
) -> Reading:
    limits.check(len(content), limits.MAX_FILE_BYTES, wording.FILE_SIZE)
    if not content.strip():
        raise JiguError(wording.EMPTY)
    for sign, media_type in _PICTURES.items():
        if re.match(sign, content, re.DOTALL):
            if not image_reader:
                raise JiguError(wording.IMAGE)
            return _read_by_model(image_reader(content, media_type), term_start)
    draft = Draft(known_start=term_start)
    grids = _binary_grids(content)
    source = decode(content) if grids is None else ""
    if grids is None:
        grids = _read_text(source, content, zone, draft)
    read_grids(grids, draft)
    reading = draft.finish()
    shown = "\n\n".join(map(_as_text, grids))
    refusal = next((message for sign, message in _SIGNS.items() if re.search(sign, source or shown)), None)
    # Opening hours on a login page are not a timetable of one course.
    if len(reading.courses) > (refusal == wording.LOGIN):
        return reading
    if image_reader and not refusal and WEEKDAY.search(shown) and len(shown) <= _MAX_MODEL_CHARS:
        return _read_by_model(image_reader(shown.encode(), "text/plain"), term_start)
    raise JiguError(refusal or _why_nothing(reading, wording.NO_COURSES))


def _binary_grids(content: bytes) -> list[Grid] | None:
    """None for a file that is text."""
    if content.startswith(b"PK"):
        with limits.parsing("Excel / Word"), ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.check(unpacked, limits.MAX_UNPACKED_BYTES, wording.UNPACKED_SIZE)
            folders = {name.partition("/")[0] for name in archive.namelist()}
            if not folders & {"xl", "word"}:
                raise JiguError(wording.ARCHIVE)
            return within_limits(
                excel.xlsx_grids(content, archive) if "xl" in folders else word_grids(content)
            )
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if any(name.encode("utf-16-le") in content for name in ("WordDocument", "EncryptedPackage")):
            raise JiguError(wording.OLD_OFFICE)
        with limits.parsing("Excel"):
            return within_limits(excel.xls_grids(content))
    if b"%PDF-" in content[:1024]:
        with limits.parsing("PDF"):
            return within_limits(pdf_grids(content))
    return None


def _read_text(text: str, content: bytes, zone: tzinfo, draft: Draft) -> list[Grid]:
    """Reads a format with named fields into the draft. Any other is returned as grids."""
    if is_calendar(text):
        read_calendar(text, zone, draft)
    elif apps.is_json(text):
        apps.read_json(text, draft)
    elif apps.is_cses(text):
        apps.read_cses(text, draft)
    elif apps.has_activities(text):
        apps.read_activities(text, draft)
    elif excel.is_xml_workbook(text):
        with limits.parsing("Excel"):
            return within_limits(excel.xml_grids(text))
    elif html.is_web_archive(text):
        return within_limits(
            grid for page in html.archived_pages(content) for grid in html.html_grids(decode(page))
        )
    elif html.is_html(text):
        if html.is_cut_short(text):
            draft.assume(wording.CUT_SHORT)
        return within_limits(html.html_grids(text))
    else:
        return within_limits(text_grids(text))
    return []


def _as_text(grid: Grid) -> str:
    """With its empty cells, so that a model can tell the columns."""
    rows = ("\t".join(" / ".join(cell.text.strip().split("\n")) for cell in row) for row in grid.rows)
    return "\n".join([grid.caption, *rows])


def _read_by_model(answer: str, term_start: date | None) -> Reading:
    draft = Draft(known_start=term_start)
    read_answer(answer, draft)
    if not (reading := draft.finish()).courses:
        raise JiguError(_why_nothing(reading, wording.MODEL_FAILED))
    return reading


def _why_nothing(reading: Reading, otherwise: str) -> str:
    if not reading.skipped:
        return otherwise
    return wording.NOTHING_READ.format(where=reading.skipped[0].where, why=reading.skipped[0].why)
