"""Bytes -> text."""

from typing import NamedTuple

import chardet

from topiclab.errors import TopicLabError
from topiclab.text.files.table import tidy

# What Chinese and English text is saved in. Offering more makes short files a lottery.
ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp1252", "utf-16", "utf-16-le", "utf-16-be")


class Decoded(NamedTuple):
    text: str
    encoding: str
    lost: int


def decode(name: str, data: bytes, encoding: str | None = None) -> Decoded:
    """Bytes that the encoding cannot read become U+FFFD, and are counted as `lost`."""
    encoding = (
        encoding
        or chardet.detect(
            data,
            max_bytes=len(data) or 1,
            include_encodings=(*ENCODINGS, "ascii", "utf-8-sig", "utf-32"),
            compat_names=False,
        )["encoding"]
    )
    if encoding is None:
        raise TopicLabError(
            "{name} is not text, or is in a format that TopicLab does not read. Save it as CSV, "
            "Excel, Word or plain text.",
            name=name,
        )
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise TopicLabError(
            "“{encoding}” is not a text encoding. Try one of: {known}.",
            encoding=encoding,
            known=", ".join(ENCODINGS),
        ) from None
    lost = text.count("\ufffd") - data.count("\ufffd".encode())
    return Decoded(tidy(text), encoding, lost)
