"""HTML pages and tables, Excel's XML of 2003, and Word documents."""

import re
import zipfile

import lxml.html
from lxml import etree

from topiclab.errors import TopicLabError
from topiclab.text.read.formats.grid import Row, from_rows
from topiclab.text.read.formats.table import Prose, Table, cell, damaged
from topiclab.text.read.settings import ReadSettings

looks_like_markup = re.compile(
    r"\s*(?:<!--.{0,2000}?-->\s*)?<(?:!doctype|\?xml|html|head|meta|style|body|table)\b",
    re.I | re.S,
).match
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_BLOCKS = ("p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote")
_WIDEST = 1000


def read_markup(name: str, text: str, settings: ReadSettings) -> Table | Prose:
    """A page's table, if that is most of it; else its paragraphs."""
    if text.lstrip().startswith("<?xml") and not re.search("<html|<workbook", text[:5000], re.I):
        raise TopicLabError(
            "{name} is XML, which TopicLab does not read. Export it as CSV, Excel or RIS.",
            name=name,
        )
    # Exports appended to one another close the page early, and the parser would stop there.
    text = re.sub(r"</(?:html|body)\s*>|<\?xml[^<>]*>", "", text, flags=re.I)
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
        page = lxml.html.document_fromstring(text.encode(), parser)
    except etree.LxmlError:
        raise damaged(name, "HTML") from None
    etree.strip_elements(page, "script", "style", "title", "xml", with_tail=False)
    for element in page.iter(*_BLOCKS):
        element.tail = "\u2029" + (element.tail or "")
    rows = [_cells(row) for row in page.iter("tr", "row") if row.find(".//table") is None]
    whole = page.text_content()
    if len(rows) > 1 and sum(len(c) for row in rows for c in row) > len("".join(whole.split())) / 2:
        return from_rows(name, "HTML", rows, settings.header_row)
    paragraphs = _text(whole).split("\n")
    return Prose("HTML", paragraphs, paragraphs)


def read_docx(name: str, archive: zipfile.ZipFile, settings: ReadSettings) -> Table | Prose:
    """The body as it reads with tracked changes accepted; a table, if that is most of it."""
    try:
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
        body = etree.fromstring(archive.read("word/document.xml"), parser)
    except etree.LxmlError:
        raise damaged(name, "Word") from None
    etree.strip_elements(body, _FALLBACK, f"{_WORD}moveFrom", f"{_WORD}pPr", with_tail=False)
    paragraphs = [_paragraph(p) for p in body.iter(f"{_WORD}p")]
    rows = [
        ["\n".join(map(_paragraph, c.iter(f"{_WORD}p"))).strip() for c in row.findall(f"{_WORD}tc")]
        for row in body.iter(f"{_WORD}tr")
    ]
    if len(rows) > 3 and sum(len(c) for row in rows for c in row) > 0.8 * sum(map(len, paragraphs)):
        return from_rows(name, "Word", rows, settings.header_row)
    return Prose("Word", "\n".join(paragraphs).split("\n"), paragraphs)


def _paragraph(paragraph: etree._Element) -> str:
    marks = {f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
    # A text box is a paragraph inside a paragraph, and is read on its own.
    own = (
        node
        for node in paragraph.iter(f"{_WORD}t", *marks)
        if next(node.iterancestors(f"{_WORD}p")) is paragraph
    )
    return cell("".join(marks.get(node.tag) or node.text or "" for node in own))


def _cells(row: lxml.html.HtmlElement) -> Row:
    cells: Row = []
    for element in row.iterchildren("td", "th", "cell"):
        cells += [""] * (_count(element.get("ss:index")) - 1 - len(cells))
        cells.append(_text(element.text_content()))
        cells += [""] * (_count(element.get("colspan")) - 1)
    return cells


def _count(attribute: str | None) -> int:
    return min(int(attribute[:6]), _WIDEST) if attribute and attribute.isdecimal() else 1


def _text(content: str) -> str:
    """In HTML a line break in the source is a space; the ends of blocks were marked U+2029."""
    return cell("\n".join(filter(None, (" ".join(p.split()) for p in content.split("\u2029")))))
