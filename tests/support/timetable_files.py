"""Writes a table in each kind of file that a timetable may come in."""

import csv
import html
import io
from dataclasses import dataclass, field


@dataclass
class Sheet:
    name: str = "Sheet1"
    # (row, column) -> (text, rows covered, columns covered)
    cells: dict = field(default_factory=dict)

    @classmethod
    def of(cls, rows, name="Sheet1"):
        """From rows of text, where `^` carries on the cell above and `<` the cell to the left."""
        sheet = cls(name)
        for r, row in enumerate(rows):
            for c, text in enumerate(row):
                if text not in ("^", "<"):
                    down = next(
                        (n for n, below in enumerate(rows[r + 1 :]) if below[c : c + 1] != ["^"]),
                        len(rows) - r - 1,
                    )
                    across = next(
                        (n for n, right in enumerate(row[c + 1 :]) if right != "<"), len(row) - c - 1
                    )
                    sheet.cells[r, c] = (text, down + 1, across + 1)
        return sheet

    @property
    def size(self):
        return tuple(max(at[axis] + cell[axis + 1] for at, cell in self.cells.items()) for axis in (0, 1))

    def moved(self, down, right):
        return Sheet(self.name, {(r + down, c + right): cell for (r, c), cell in self.cells.items()})

    def transposed(self):
        return Sheet(
            self.name, {(c, r): (text, wide, high) for (r, c), (text, high, wide) in self.cells.items()}
        )

    def boxes(self):
        """Every cell in reading order, the empty ones too."""
        covered = {
            (r + i, c + j) for (r, c), (_, h, w) in self.cells.items() for i in range(h) for j in range(w)
        }
        height, width = self.size
        for r in range(height):
            for c in range(width):
                if (r, c) in self.cells or (r, c) not in covered:
                    yield r, c, *self.cells.get((r, c), ("", 1, 1))


def _saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(*sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for sheet in sheets:
        page = book.create_sheet(sheet.name)
        for (r, c), (text, high, wide) in sheet.cells.items():
            page.cell(r + 1, c + 1, int(text) if str(text).isdecimal() and len(text) < 3 else text)
            if high * wide > 1:
                page.merge_cells(None, r + 1, c + 1, r + high, c + wide)
    return _saved(book)


def xls(*sheets):
    import xlwt

    book = xlwt.Workbook()
    for sheet in sheets:
        page = book.add_sheet(sheet.name)
        for (r, c), (text, high, wide) in sheet.cells.items():
            page.write_merge(r, r + high - 1, c, c + wide - 1, text)
    return _saved(book)


def xml_workbook(*sheets):
    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    text = f'<?xml version="1.0"?><Workbook xmlns="{namespace}" xmlns:ss="{namespace}">'
    for sheet in sheets:
        rows = [""] * sheet.size[0]
        for (r, c), (cell, high, wide) in sorted(sheet.cells.items()):
            place = f'ss:Index="{c + 1}" ss:MergeDown="{high - 1}" ss:MergeAcross="{wide - 1}"'
            rows[r] += f"<Cell {place}><Data>{html.escape(cell)}</Data></Cell>"
        table = "".join(f"<Row>{row}</Row>" for row in rows)
        text += f'<Worksheet ss:Name="{sheet.name}"><Table>{table}</Table></Worksheet>'
    return f"{text}</Workbook>".encode()


def docx(*sheets):
    import docx

    document = docx.Document()
    for sheet in sheets:
        document.add_paragraph(sheet.name)
        table = document.add_table(*sheet.size)
        places = [row.cells for row in table.rows]
        for (r, c), (text, high, wide) in sheet.cells.items():
            cell = places[r][c]
            (cell.merge(places[r + high - 1][c + wide - 1]) if high * wide > 1 else cell).text = text
    return _saved(document)


def page(*sheets, encoding="utf-8"):
    text = "<html><body>"
    for sheet in sheets:
        rows = [""] * sheet.size[0]
        for r, _, cell, high, wide in sheet.boxes():
            lines = html.escape(cell).replace("\n", "<br>") or "&nbsp;"
            rows[r] += f'<td rowspan="{high}" colspan="{wide}">{lines}</td>'
        text += f"<h3>{sheet.name}</h3><table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
    return text.encode(encoding)


def delimited(sheet, delimiter=",", encoding="utf-8"):
    """It has no merges, so a merged cell's text is repeated down its rows."""
    height, width = sheet.size
    rows = [[""] * width for _ in range(height)]
    for (r, c), (text, high, _) in sheet.cells.items():
        for row in rows[r : r + high]:
            row[c] = text
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def pdf(*sheets, width=420, height=90):
    """A ruled table to a page, in a font that PDF readers know without its being embedded."""
    pages = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(sheets)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(sheets)}/Kids[{pages}]>>",
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UTF16-H/DescendantFonts"
        "[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000"
        "/FontDescriptor<</FontBBox[0 0 1000 1000]>>"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>>>]>>",
    ]
    for sheet in sheets:
        top = sheet.size[0] * height + 10
        drawing = _shown(sheet.name, 10, top + 10)
        for r, c, text, high, wide in sheet.boxes():
            x, y = 10 + c * width, top - r * height
            drawing += f"{x} {y - high * height} {wide * width} {high * height} re S\n"
            drawing += "".join(_shown(line, x + 2, y - 7 * n) for n, line in enumerate(text.split("\n"), 1))
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {sheet.size[1] * width + 20} {top + 30}]"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}>>"
    return f"{body}{index}{trailer}\nstartxref\n{len(body)}\n%%EOF".encode()


def _shown(text, x, y):
    return f"BT /F 5 Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"
