"""Bytes -> text."""

import re
from typing import NamedTuple

import chardet

from topiclab.errors import TopicLabError
from topiclab.text.read.formats.table import tidy

# What Chinese and English text is saved in. Offering more makes short files a lottery.
ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp1252", "utf-16", "utf-16-le", "utf-16-be")

# Chinese read in the wrong encoding comes out as runs of accented or private letters.
_GARBLE = re.compile(
    "[\x80-\x9f\xa1-\xff\u0150-\u02ff\u2018-\u203a\ue000-\uf8ff\ufffd]{4,}|[\ue000-\uf8ff]"
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    lost: int


def decode(name: str, data: bytes, encoding: str | None = None) -> Decoded:
    """Bytes that the encoding cannot read become U+FFFD, and are counted as `lost`."""
    guessed = not encoding
    encoding = (
        encoding
        or chardet.detect(
            data,
            max_bytes=len(data) or 1,
            include_encodings=(*ENCODINGS, "ascii", "utf-8-sig", "utf-32"),
            no_match_encoding="utf-8",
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
    if guessed and (lost > 0 or not encoding.startswith("utf")) and _is_garbled(text):
        raise TopicLabError(
            "The encoding of {name} is unclear: the file may be damaged, or mix two encodings. "
            "Choose the encoding yourself (Chinese is usually utf-8 or gb18030), or save the "
            "file again as UTF-8.",
            name=name,
        )
    return Decoded(tidy(text), encoding, lost)


def _is_garbled(text: str) -> bool:
    if text.isascii():
        return False
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return sum(map(len, _GARBLE.findall(text))) > max(12, beyond_ascii / 4)
