"""Workbooks: .xlsx, the older binary .xls, and Excel 2003 XML."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

from jigu.data.values import format_clock
from jigu.importers import limits, wording
from jigu.importers.containers.grid import Box, Grid, grid_of
from jigu.importers.draft import brief

_WORKBOOK = re.compile(r"<(?:ss:)?Workbook\b")
_XML = "{urn:schemas-microsoft-com:office:spreadsheet}"
# Rows and columns covered, by the top left place.
Merges = dict[tuple[int, int], tuple[int, int]]


def xlsx_grids(content: bytes, archive: ZipFile) -> Iterator[Grid]:
    import openpyxl

    _check_cells(archive)
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True, keep_links=False)
    limits.check(len(book.worksheets), limits.MAX_SHEETS, wording.SHEETS)
    sheet: Any
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            merges = {
                (area.min_row - 1, area.min_col - 1): (area.size["rows"], area.size["columns"])
                for area in sheet.merged_cells.ranges
            }
            # iter_rows would make up every empty cell as far as the last formatted one.
            values = {(row - 1, column - 1): cell.value for (row, column), cell in sheet._cells.items()}
            yield _sheet(sheet.title, values, merges)


def _check_cells(archive: ZipFile) -> None:
    """Before loading, because the library makes an object of every place in a merge or a link."""
    from openpyxl.utils.cell import range_boundaries

    cells = 0
    for name in archive.namelist():
        xml = archive.read(name) if name.endswith(".xml") else b""
        cells += max(len(re.findall(rb"<(?:\w+:)?%s[ >]" % tag, xml)) for tag in (b"c", b"row", b"si"))
        for area in re.findall(rb"""(?:mergeCell|hyperlink)\s[^>]{0,200}?ref=["']([^"']{1,30})""", xml):
            left, top, right, bottom = range_boundaries(area.decode())
            cells += ((right or 2**14) - (left or 1) + 1) * ((bottom or 2**20) - (top or 1) + 1) - 1
        limits.check(cells, limits.MAX_CELLS, wording.CELLS)


def xls_grids(content: bytes) -> Iterator[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, logfile=io.StringIO(), ragged_rows=True, on_demand=True
    )
    limits.check(book.nsheets, limits.MAX_SHEETS, wording.SHEETS)
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        if sheet.visibility:
            continue
        limits.check(sum(map(sheet.row_len, range(sheet.nrows))), limits.MAX_CELLS, wording.CELLS)
        values = {
            (row, column): xlrd.xldate_as_datetime(cell.value, book.datemode)
            if cell.ctype == xlrd.XL_CELL_DATE
            else cell.value
            for row in range(sheet.nrows)
            for column, cell in enumerate(sheet.row(row))
        }
        merges = {
            (top, left): (bottom - top, right - left) for top, bottom, left, right in sheet.merged_cells
        }
        yield _sheet(sheet.name, values, merges)


def is_xml_workbook(text: str) -> bool:
    return bool(_WORKBOOK.search(text[:2000]))


def xml_grids(text: str) -> Iterator[Grid]:
    from xml.etree import ElementTree

    # Cutting the prologue also cuts any entity definitions.
    book = ElementTree.fromstring(text[len(_WORKBOOK.split(text, 1)[0]) :])
    for sheet in book.iter(f"{_XML}Worksheet"):
        values: dict[tuple[int, int], object] = {}
        merges: Merges = {}
        row = 0
        for cells in sheet.iter(f"{_XML}Row"):
            row, column = int(cells.get(f"{_XML}Index", row + 1)), 0
            for cell in cells.iter(f"{_XML}Cell"):
                column = int(cell.get(f"{_XML}Index", column + 1))
                down, across = (int(cell.get(_XML + way, 0)) for way in ("MergeDown", "MergeAcross"))
                values[row - 1, column - 1] = "".join(part for data in cell[:1] for part in data.itertext())
                merges[row - 1, column - 1] = (down + 1, across + 1)
                column += across
        yield _sheet(sheet.get(f"{_XML}Name", ""), values, merges)


def _sheet(name: str, values: dict[tuple[int, int], Any], merges: Merges) -> Grid:
    boxes = (Box(_shown(value), *at, *merges.get(at, (1, 1))) for at, value in sorted(values.items()))
    return grid_of(boxes, wording.SHEET.format(name=brief(name)), name)


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case timedelta():
            return format_clock(round(value.total_seconds() / 60))
        # A time of day alone is kept as a moment of day zero.
        case datetime() if value.year > 1904:
            return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case datetime() | time():
            return format_clock(value.hour * 60 + value.minute + (value.second >= 30))
    return str(value).replace("_x000D_", "")
