"""Writing a Word file as journals set it: A4, three-line tables, and numbered captions."""

import io
import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from topiclab.report.export.printing import WIDTH
from topiclab.report.prose import spaced
from topiclab.translations import language, t

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLES = {  # The size in points, and the font for Chinese.
    "Normal": (10.5, "宋体"),
    "Title": (18, "黑体"),
    "Heading 1": (13, "黑体"),
    "Caption": (9.5, "黑体"),
    "Table Text": (9, "宋体"),
}


class WordFile:
    """Users' text goes in only as the text of runs."""

    def __init__(self, title: str) -> None:
        import docx
        from docx.enum.text import WD_ALIGN_PARAGRAPH
        from docx.shared import Cm

        self._file, self._tables, self._sections = docx.Document(), 0, 0
        page = self._file.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = Cm(3)
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        _field(footer, "PAGE", "1")
        self._set_styles()
        about = self._file.core_properties
        about.author, about.comments, about.title = "", "", _text(title)[:200]
        self._file.add_paragraph(_text(title), "Title").alignment = WD_ALIGN_PARAGRAPH.CENTER

    def _set_styles(self) -> None:
        from docx.enum.style import WD_STYLE_TYPE
        from docx.enum.text import WD_ALIGN_PARAGRAPH
        from docx.shared import Pt

        styles = self._file.styles
        styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH)
        for name, (size, chinese) in _STYLES.items():
            style, latin = styles[name], "Times New Roman"
            for old in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
                old.getparent().remove(old)
            runs = style.element.get_or_add_rPr()
            runs.append(_element("rFonts", ascii=latin, hAnsi=latin, eastAsia=chinese))
            runs.append(_element("lang", val="en-GB", eastAsia="zh-CN"))
            style.font.size, style.font.bold = Pt(size), chinese == "黑体"
        body, cells, caption = (
            styles[n].paragraph_format for n in ("Normal", "Table Text", "Caption")
        )
        body.line_spacing, body.space_after = 1.25, Pt(6)
        cells.line_spacing, cells.space_before, cells.space_after = 1, Pt(1.5), Pt(1.5)
        caption.space_before, caption.space_after = Pt(8), Pt(6)
        caption.alignment = WD_ALIGN_PARAGRAPH.CENTER
        styles["Heading 1"].paragraph_format.space_after = Pt(6)

    def heading(self, text: str, numbered: bool = True) -> None:
        self._sections += numbered
        self._file.add_heading(f"{self._sections}  {text}" if numbered else text, 1)

    def paragraph(self, text: str) -> None:
        from docx.shared import Pt

        added = self._file.add_paragraph(_text(spaced(text)))
        added.paragraph_format.first_line_indent = Pt(21 * (language.get() == "zh"))

    def reference(self, text: str) -> None:
        from docx.shared import Pt

        form = self._file.add_paragraph(text).paragraph_format
        form.left_indent, form.first_line_indent = Pt(21), Pt(-21)

    def figure(self, number: int, caption: str, png: bytes) -> None:
        from docx.shared import Inches

        holder = self._file.add_paragraph()
        added = holder.add_run().add_picture(io.BytesIO(png), width=Inches(WIDTH))
        added._inline.attrib.update({"distL": "0", "distR": "0"})
        added._inline.docPr.set("descr", _text(caption))
        holder.paragraph_format.keep_with_next, holder.paragraph_format.line_spacing = True, 1
        self._caption(t("Figure"), number, caption)

    def table(self, caption: str, *parts: pd.DataFrame, note: str = "") -> None:
        """Several parts stand one under the other. Two levels of columns give two rows of heads."""
        self._tables += 1
        self._caption(t("Table"), self._tables, caption).paragraph_format.keep_with_next = True
        for part in parts:
            self._grid(part)
            self._file.add_paragraph(_text(spaced(note)) if part is parts[-1] else "", "Table Text")

    def saved(self) -> bytes:
        self._file.save(buffer := io.BytesIO())
        return buffer.getvalue()

    def _caption(self, kind: str, number: int, text: str) -> Any:
        """The number is a field, so that Word renumbers after an edit."""
        caption = self._file.add_paragraph(f"{kind} ", "Caption")
        _field(caption, f"SEQ {kind} \\* ARABIC", str(number))
        caption.add_run(f"  {_text(spaced(text))}")
        return caption

    def _grid(self, table: pd.DataFrame) -> None:
        from docx.shared import Inches

        heads = [list(table.columns.get_level_values(n)) for n in range(table.columns.nlevels)]
        rows = [[_cell(value) for value in row] for row in (*heads, *table.itertuples(index=False))]
        grid, widths = self._file.add_table(0, table.shape[1]), _widths(rows[len(heads) - 1 :])
        grid.autofit = False
        for column, width in zip(grid.columns, widths, strict=True):
            column.width = Inches(width)
        style = self._file.styles["Table Text"].style_id
        for place, texts in enumerate(rows):
            row = grid.add_row()
            marks = ["cantSplit", *["tblHeader"] * (place < len(heads))]
            row._tr.get_or_add_trPr().extend(map(_element, marks))
            cells = list(row.cells)
            if place < len(heads) - 1:
                cells = [a.merge(b) for a, b in zip(cells[::2], cells[1::2], strict=True)]
                texts = texts[::2]
            for cell, text in zip(cells, texts, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph._p.style, paragraph.text = style, text
                paragraph.paragraph_format.keep_with_next = place < (
                    len(rows) - 1 if len(rows) < 20 else len(heads)
                )
                _rules(cell, place == 0, place == len(heads) - 1, place == len(rows) - 1)


def _rules(cell: Any, top: bool, under_heads: bool, bottom: bool) -> None:
    """The three lines. Widths are in eighths of a point."""
    lines = {"top": 12 * top, "bottom": max(6 * under_heads, 12 * bottom)}
    if any(lines.values()):
        borders = _element("tcBorders")
        borders.extend(_element(side, val="single", sz=str(n)) for side, n in lines.items() if n)
        cell._tc.get_or_add_tcPr().append(borders)


def _widths(rows: Sequence[Sequence[str]]) -> list[float]:
    """In inches. No word or short cell is broken, and the long cells share what room is left."""

    def inches(text: str) -> float:
        return 0.2 + 0.066 * len(text.encode("gb18030", "replace"))

    least, wanted = [], []
    for head, *cells in zip(*rows, strict=True):
        least.append(min(1.1, max(map(inches, [*head.split(), *cells]), default=0.5)))
        wanted.append(max(0.05, min(5, max(map(inches, [head, *cells]))) - least[-1]))
    scale, spare = min(1, WIDTH / sum(least)), max(0, WIDTH - sum(least))
    return [scale * a + spare * b / sum(wanted) for a, b in zip(least, wanted, strict=True)]


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else _text(str(value))


def _text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _element(name: str, **attributes: str) -> Any:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _field(paragraph: Any, instruction: str, shown: str) -> None:
    field = _element("fldSimple", instr=instruction)
    field.append(paragraph.add_run(shown)._r)
    paragraph._p.append(field)
