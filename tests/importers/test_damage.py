"""Too large, cut short or corrupted: a refusal or a reading, and never another exception."""

import io
import random
import subprocess
import sys
import zlib
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from jigu.errors import JiguError
from jigu.importers import limits, wording
from tests.support.timetable_files import Sheet, pdf, xlsx
from tests.support.timetable_reading import SAMPLES, calendar, read, refusal, sample_files

SMALL = Sheet.of([["", "周一", "周二"], ["1-2", "高数", ""]])
EVENT = "SUMMARY:高数 DTSTART:20260907T080000 DTEND:20260907T094000 RRULE:"


def workbook_with(old, new):
    out = io.BytesIO()
    with ZipFile(io.BytesIO(xlsx(SMALL))) as source, ZipFile(out, "w", ZIP_DEFLATED) as changed:
        for name in source.namelist():
            changed.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


TOO_MUCH = {
    "file": (lambda: b"a" * (limits.MAX_FILE_BYTES + 1), "超过 10 MB"),
    "text": (lambda: b"a" * (limits.MAX_TEXT_CHARS + 1), "文字超过"),
    "unpacked": (lambda: workbook_with(b"</sheetData>", b" " * limits.MAX_UNPACKED_BYTES), "解压后"),
    "unpacked PDF": (
        lambda: b"%PDF-1.4 stream\n" + zlib.compress(bytes(2 * limits.MAX_UNPACKED_BYTES)),
        "解压后",
    ),
    "merge": (
        lambda: workbook_with(
            b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A9:XFD99999"/></mergeCells>'
        ),
        "单元格",
    ),
    "span": (lambda: "<table><tr><td colspan=999999>高数", "单元格"),
    "lines": (lambda: "a\n" * (limits.MAX_CELLS + 1), "单元格"),
    "cell": (lambda: "周一 " * limits.MAX_CELL_CHARS, "有一格或一行"),
    "loose text": (lambda: "周一 1-2节 高数 A101\n" * 20_000, "文字超过"),
    "filled cells": (lambda: "课程,星期\n" + "a,b\n" * limits.MAX_FILLED_CELLS, "有内容的"),
    "loose lines": (lambda: "a\n" * (limits.MAX_LINES + 1), "3000 行"),
    "tags": (lambda: "<p>" * (limits.MAX_NODES + 1), "标签"),
    "tables": (lambda: "<table><tr><td>a</table>" * (limits.MAX_TABLES + 1), "表格超过"),
    "sheets": (lambda: xlsx(*(Sheet(str(n)) for n in range(limits.MAX_SHEETS + 1))), "工作表"),
    "pages": (lambda: pdf(*[SMALL] * (limits.MAX_PAGES + 1)), "页"),
    "HTML nesting": (lambda: "<div>" * 100_000, "嵌套"),
    "JSON nesting": (lambda: "[" * 100_000, "嵌套"),
    "YAML nesting": (lambda: "subjects:\nschedules: " + "[" * 500, "嵌套"),
    "repeats": (lambda: calendar(*[f"{EVENT}FREQ=DAILY"] * 100), "展开后"),
    "courses": (lambda: "课程,星期,节次\n" + "高数,1,1\n" * (limits.MAX_MEETINGS + 1), "课程超过"),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_limits(limit):
    make, cause = TOO_MUCH[limit]
    assert cause in refusal(make())


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=SECONDLY",
        "FREQ=DAILY;INTERVAL=0",
        "FREQ=DAILY;BYMINUTE=1,2",
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
    ],
)
def test_repeats_without_end(rule):
    assert refusal(calendar(EVENT + rule)) == wording.ODD_REPEAT.format(rule=rule)


def test_a_far_cell_costs_nothing():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert len(read(workbook_with(b"</sheetData>", far)).courses) == 1


def test_a_page_that_was_cut_short_says_so():
    content = (SAMPLES / "zhengfang-grid.html").read_text("utf-8")
    assert wording.CUT_SHORT in read(content[: len(content) // 2]).assumptions


def damaged(content, chance):
    at = chance.randrange(len(content))
    yield content[:at]
    yield content[:at] + content[at + chance.randrange(200) :]
    flipped = bytearray(content)
    for at in chance.sample(range(len(content)), 8):
        flipped[at] = chance.choice(b'0123456789-,:"<[{\n') if flipped[at] < 128 else flipped[at] ^ 1
    yield bytes(flipped)


@pytest.mark.parametrize("path", sample_files(), ids=lambda path: path.name)
def test_damaged_samples(path, capfd):
    chance = random.Random(path.name)
    for _ in range(3):
        for content in damaged(path.read_bytes(), chance):
            with suppress(JiguError):
                assert read(content).courses
    assert capfd.readouterr() == ("", "")


def test_importing_loads_no_reader():
    heavy = (
        "{'openpyxl', 'xlrd', 'pdfplumber', 'docx', 'selectolax', 'yaml', 'icalendar', 'jigu.importers.read'}"
    )
    code = f"import sys, jigu.importers; print(*{heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
