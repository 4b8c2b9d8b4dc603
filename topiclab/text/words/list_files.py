"""A word list's file -> the text that could have been typed in its place."""

import io
import zipfile

from topiclab.errors import TopicLabError
from topiclab.text.read.formats.decoding import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def list_text(name: str, data: bytes) -> str:
    """A workbook gives a line for each row of its sheets, with tabs between the cells."""
    if not data.startswith(_WORKBOOKS):
        return decode(name, data).text
    return "\n".join("\t".join(filter(None, row)) for row in _rows(name, data))


def _rows(name: str, data: bytes) -> list[list[str]]:
    import python_calamine as calamine

    from topiclab.text.read.formats.table import cell
    from topiclab.text.read.formats.workbooks import check_extent

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            check_extent(name, zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = map(book.get_sheet_by_name, book.sheet_names)
        return [list(map(cell, row)) for sheet in sheets for row in sheet.to_python()]
    except (TopicLabError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # calamine may panic, and a panic is no Exception
        raise TopicLabError(
            "{name} cannot be read as a word list. Give a text file or an Excel workbook.",
            name=name,
        ) from None
