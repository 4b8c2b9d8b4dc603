"""PDF files that have a text layer."""

import re
import threading
from collections import Counter

import pypdfium2 as pdfium

from topiclab.errors import TopicLabError
from topiclab.text.files.prose import ends_sentence, unwrapped, width
from topiclab.text.files.table import Prose, damaged, encrypted, tidy
from topiclab.translations import message

_PDFIUM = threading.Lock()  # not thread-safe, and every browser tab has its own thread
_HYPHEN = re.compile("[\x02\ufffe]\n?")
_FEWEST_LETTERS = 5


def read_pdf(name: str, data: bytes) -> Prose:
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            texts = [_page_text(page) for page in document]
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise (encrypted(name) if locked else damaged(name, "PDF")) from None
    pages = _without_running_heads(
        [list(filter(None, map(str.strip, t.split("\n")))) for t in texts]
    )
    blank = sum(sum(map(str.isalpha, "".join(page))) < _FEWEST_LETTERS for page in pages)
    if blank == len(pages):
        raise TopicLabError(
            "{name} has no text, only pictures of its pages: it is probably scanned. Run text "
            "recognition (OCR) on it first.",
            name=name,
        )
    lines = [line for page in pages for line in page]
    prose = Prose("PDF", lines, _paragraphs(lines))
    if blank:
        prose.notes.append(
            message(
                "{name}: {count} of {pages} pages have no text, and may be scanned.",
                name=name,
                count=blank,
                pages=len(pages),
            )
        )
    return prose


def _page_text(page: pdfium.PdfPage) -> str:
    text = page.get_textpage().get_text_bounded()
    page.close()
    return _HYPHEN.sub("", tidy(text))


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop page numbers, and the first and last lines that most pages share but for a number."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line).strip("-—– ")

    edges = Counter(s for page in pages for s in {shape(line) for line in page[:1] + page[-1:]})
    running = {"0"} | {s for s, n in edges.items() if n > max(2, len(pages) / 3) and len(s) < 100}
    return [
        [x for i, x in enumerate(page) if 0 < i < len(page) - 1 or shape(x) not in running] or page
        for page in pages
    ]


def _paragraphs(lines: list[str]) -> list[str]:
    """A paragraph ends with a line that stops short of the margin."""
    ended = sum(map(ends_sentence, lines)) / len(lines)
    full = sorted(map(width, lines))[int(0.8 * len(lines))]
    if ended > 0.9 or (ended == 0 and full < 70):
        return lines  # a list, with nothing wrapped
    paragraphs: list[list[str]] = [[]]
    for line in lines:
        paragraphs[-1].append(line)
        if width(line) < (0.9 if ends_sentence(line) else 0.6) * full:
            paragraphs.append([])
    return [unwrapped(paragraph) for paragraph in paragraphs if paragraph]
