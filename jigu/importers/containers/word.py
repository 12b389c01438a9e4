"""A Word document's tables, and the text between them."""

import io
from collections.abc import Iterator
from typing import Any

from jigu.importers import limits, wording
from jigu.importers.containers.grid import Box, Grid, grid_of, prose, table_place


def word_grids(content: bytes) -> Iterator[Grid]:
    import docx

    body: Any = docx.Document(io.BytesIO(content)).element.body
    limits.check(body.xpath("count(.//w:p)"), limits.MAX_CELLS, wording.CELLS)
    lines: list[str] = []
    caption, tables = "", 0
    for element in body.xpath(".//w:tbl | .//w:p[not(ancestor::w:tbl)]"):
        if element.tag.endswith("}p"):
            lines.append(_text(element))
            caption = lines[-1].strip() or caption
        else:
            tables += 1
            yield grid_of(_boxes(element), table_place(tables), caption)
            caption = ""
    yield prose("\n".join(lines))


def _text(paragraph: Any) -> str:
    # With tracked insertions, which a paragraph's own text leaves out.
    return "".join(run.text for run in paragraph.xpath(".//w:r[not(ancestor::w:txbxContent)]"))


def _boxes(table: Any) -> list[Box]:
    boxes: list[Box] = []
    above: dict[int, int] = {}
    for row, cells in enumerate(table.tr_lst):
        column = cells.grid_before
        for cell in cells.tc_lst:
            if cell.vMerge == "continue" and column in above:
                merged = boxes[above[column]]
                boxes[above[column]] = merged._replace(rows=row - merged.row + 1)
            else:
                above[column] = len(boxes)
                boxes.append(Box("\n".join(map(_text, cell.p_lst)), row, column, 1, cell.grid_span))
            column += cell.grid_span
    return boxes
