"""Cut cleaned text into pieces, and say which word each piece is."""

import logging
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby

from topiclab.text.words.cleaning import standard_forms
from topiclab.text.words.lexicon import HAN, all_han, has_han, lemma
from topiclab.text.words.settings import TokenSettings

_LETTER = rf"[^\W_{HAN}]"
_NOT_CHINESE = (
    r"(?:[A-Za-z]\.){2,8}(?![A-Za-z])"  # U.S.
    r"|[CcFf](?:\+\+|#)(?![A-Za-z])"
    r"|[ABHabh]股|[Tt]恤|[Uu]盘|[Bb][站超]|C罗|[Kk]线|[Xx](?:光|射线)"
    r"|(?:[B-HJ-Zb-hj-z]-(?=[A-Za-z]{3})|[A-Z]{1,2}&(?=[A-Z]\b))?"  # e-mail, R&D
    rf"{_LETTER}+"
    rf"(?:(?:_|'(?=[A-Za-z])|(?<=[A-Za-z])-(?=\d)|(?<=\d)[.,](?=\d)){_LETTER}+)*"  # COVID-19
    r"|[^\w\s]|\n"
)
_PIECES = re.compile(_NOT_CHINESE)
_RUNS = re.compile(f"([{HAN}]+)|({_NOT_CHINESE})")
_GIVEN = re.compile(r"[^ \t\r\n\u3000]+")
_CLITIC = re.compile(r"'(?:s|ll|re|ve|d|m)$")
_INITIALS = re.compile(r"(?:[a-z]\.){2,}")
_HAN_GAP = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")
_ENTRY = re.compile(r"(.+?)(?:\s+(\d{1,9}))?(?:\s+([a-z]{1,4}))?", re.S)
_JIEBA_TAGS = re.compile(r"eng|n(?:r|rfg|rt|s|t|z|g|w)?|v[dgn]?|a[dgn]?|[bdijlmstxz]")


def dictionary_terms(line: str) -> dict[str, int | None]:
    """Term -> frequency, from a line of jieba's format: "term [frequency] [tag]".

    A term may hold spaces, so "art" in "modern art" is no tag. "Windows 10" and "C++ 10" cannot
    be told apart, and each gives both of its readings.
    """
    line = line.strip()
    parts = _ENTRY.fullmatch(line)
    if not parts:
        return {}
    term, frequency, tag = parts.groups()
    tagged = tag and (frequency or has_han(term) or _JIEBA_TAGS.fullmatch(tag))
    if has_han(term) or (tagged and (frequency or len(tag) > 1 or tag == "n")):
        return {term: int(frequency) if frequency else None}
    return dict.fromkeys([line, term] if frequency else [line])


class Cutter:
    """Cuts text under one set of settings. Get one from `cutter`."""

    def __init__(self, settings: TokenSettings) -> None:
        self.settings = settings
        entries = (e for line in settings.dictionary for e in dictionary_terms(line).items())
        self.terms = {self.spelling(term): count for term, count in entries}
        self.terms.pop("", None)
        self._whole = _any_of(term for term in self.terms if not all_han(term))
        self._cut_chinese: Callable[[str], list[str]] | None = None

    def spelling(self, text: str) -> str:
        """How a word or phrase is written in the vocabulary."""
        return _HAN_GAP.sub("", " ".join(standard_forms(text, self.settings).lower().split()))

    def chunks(self, text: str, segmented: bool = False) -> list[str]:
        """A quick first cut: English only at spaces, since its chunks recur and are cut once."""
        if segmented:
            return _GIVEN.findall(text)
        if self._whole is None:
            return self._cut(text)
        chunks: list[str] = []
        for number, part in enumerate(self._whole.split(text)):
            chunks += [part] if number % 2 else self._cut(part)
        return chunks

    def pieces_of(self, chunk: str, segmented: bool = False) -> list[str]:
        """The words and punctuation marks of a chunk, in order, exactly as it spells them."""
        whole = segmented or has_han(chunk) or (self._whole and self._whole.fullmatch(chunk))
        return [chunk] if whole else _PIECES.findall(chunk)

    def word(self, piece: str, segmented: bool = False) -> str:
        """The word that a piece stands for; "" for punctuation."""
        if not segmented and all_han(piece):
            return piece
        word = self.spelling(piece)
        for term in (word, word.replace("-", " ")):
            if term in self.terms:
                return term
        if not any(map(str.isalnum, word)):
            return ""
        if segmented:
            return word
        if piece == "US" or word == "u.s.":
            return "u.s."
        word = word.replace(".", "") if _INITIALS.fullmatch(word) else _CLITIC.sub("", word)
        return lemma(word) if self.settings.lemmas and word not in self.terms else word

    def words(self, text: str) -> tuple[str, ...]:
        """The words of something typed, such as a stop word or a phrase."""
        chunks = self.chunks(standard_forms(text, self.settings))
        pieces = (piece for chunk in chunks for piece in self.pieces_of(chunk))
        return tuple(filter(None, map(self.word, pieces)))

    def _cut(self, text: str) -> list[str]:
        if text.isascii() or not has_han(text):
            return text.split(" ")
        pieces: list[str] = []
        for chinese, other in _RUNS.findall(text):
            if chinese:
                self._cut_chinese = self._cut_chinese or self._segmenter()
                pieces += self._cut_chinese(chinese)
            else:
                pieces.append(other)
        return pieces

    def _segmenter(self) -> Callable[[str], list[str]]:
        chinese = {term: count for term, count in self.terms.items() if all_han(term)}
        if self.settings.segmenter == "jieba":
            import jieba

            jieba.setLogLevel(logging.WARNING)
            original = jieba.Tokenizer()
            for term, count in chinese.items():
                original.add_word(term, count or None)
            return original.lcut
        import rjieba

        if not chinese:
            return rjieba.cut
        port = rjieba.Jieba()
        for term, count in chinese.items():
            # A frequency below the suggested one would let the term fall apart.
            port.add_word(term, max(count or 0, port.suggest_freq(term)), None)
        return port.cut


@lru_cache(maxsize=4)
def cutter(settings: TokenSettings) -> Cutter:
    return Cutter(settings)


def _any_of(terms: Iterable[str]) -> re.Pattern[str] | None:
    """Matches the longest term, but no part of a Latin word. Grouping by initial keeps it quick."""
    branches = []
    for initial, group in groupby(sorted(terms, key=lambda t: (t[0], -len(t))), lambda t: t[0]):
        rests = (
            re.escape(term[1:]).replace(r"\ ", r"[\s-]+")
            + ("" if has_han(term[-1]) else "(?![a-z0-9])")
            for term in group
        )
        before = "(?<![a-z0-9])" if initial.isascii() and initial.isalnum() else ""
        branches.append(f"{before}{re.escape(initial)}(?:{'|'.join(rests)})")
    return re.compile(f"({'|'.join(branches)})", re.I) if branches else None
