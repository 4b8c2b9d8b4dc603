"""Bytes -> text."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

import chardet

from topiclab.errors import TopicLabError
from topiclab.text.read.formats.table import tidy

# What Chinese and English text is saved in. Offering more makes short files a lottery.
ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp1252", "utf-16", "utf-16-le", "utf-16-be")

_STRETCH = re.compile(rb"(?<![\x80-\xff])[\x80-\xff][^\n]{0,300}")
_SURE, _UNCLEAR = 0.1, 0.02
_FEW = 12  # characters
_LENIENT = "topiclab-replace"


class Decoded(NamedTuple):
    text: str
    encoding: str
    lost: int


def decode(name: str, data: bytes, encoding: str | None = None) -> Decoded:
    """Bytes that the encoding cannot read become U+FFFD, and are counted as `lost`."""
    guessed = not encoding
    encoding, confidence = (encoding, 1.0) if encoding else _detect(data)
    if encoding is None:
        raise TopicLabError(
            "{name} is not text, or is in a format that TopicLab does not read. Save it as CSV, "
            "Excel, Word or plain text.",
            name=name,
        )
    try:
        text = data.decode(encoding, _LENIENT)
    except (LookupError, ValueError):
        raise TopicLabError(
            "“{encoding}” is not a text encoding. Try one of: {known}.",
            encoding=encoding,
            known=", ".join(ENCODINGS),
        ) from None
    lost = text.count("\ufffd") - data.count("\ufffd".encode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    doubtful = beyond_ascii if confidence < _UNCLEAR else lost
    if guessed and doubtful > max(_FEW, beyond_ascii / 4, len(text) / 50):
        raise TopicLabError(
            "The encoding of {name} is unclear: the file may be damaged, or mix two encodings. "
            "Choose the encoding yourself (Chinese is usually utf-8 or gb18030), or save the "
            "file again as UTF-8.",
            name=name,
        )
    return Decoded(tidy(text), encoding, lost)


def _replace(error: UnicodeError) -> tuple[str, int]:
    """Windows writes the euro sign in GBK as 0x80, which Python's codecs lack."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding.startswith("gb") and error.object[error.start] == 0x80:
        return "€", error.start + 1
    return "\ufffd", error.end


codecs.register_error(_LENIENT, _replace)


def _detect(data: bytes) -> tuple[str | None, float]:
    """One stray byte rules an encoding out for chardet, but only in the stretch that holds it."""
    whole = _chardet(data)
    if whole[1] > _SURE:
        return whole
    stretches = [_chardet(found[0]) for found in islice(_STRETCH.finditer(data), 60)]
    votes = {"utf-8": 0.0}
    for encoding, confidence in [whole, *stretches]:
        if encoding:
            votes[encoding] = votes.get(encoding, 0) + confidence / (len(stretches) + 1)
    return max(votes.items(), key=lambda vote: vote[1])


def _chardet(data: bytes) -> tuple[str | None, float]:
    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=(*ENCODINGS, "ascii", "utf-8-sig", "utf-32"),
        no_match_encoding=None,
        compat_names=False,
    )
    return found["encoding"], found["confidence"]
