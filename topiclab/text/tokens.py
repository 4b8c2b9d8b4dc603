"""Corpus -> Tokens: every word of every document, in order, stop words included."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import rjieba
import simplemma

from topiclab.arrays import Ints
from topiclab.options import Options
from topiclab.progress import Progress, silent
from topiclab.text.corpus import Corpus

_RUN = re.compile(r"([\u3400-\u9fff]+)|([^\W_\u3400-\u9fff]+(?:'[a-z]+)?)")


class TokenSettings(Options):
    """How text is cleaned and cut."""

    lemmas: bool = True


@dataclass(frozen=True)
class Tokens:
    """Document d is `words[i] for i in ids[offsets[d]:offsets[d + 1]]`.

    language: "zh" or "en", whichever most of the words are in.
    """

    words: list[str]
    ids: Ints
    offsets: Ints
    language: str

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def document(self, row: int) -> list[str]:
        return [self.words[i] for i in self.ids[self.offsets[row] : self.offsets[row + 1]]]


def tokenize(
    corpus: Corpus, settings: TokenSettings = TokenSettings(), progress: Progress = silent
) -> Tokens:
    index: dict[str, int] = {}
    ids: list[int] = []
    offsets = [0]
    for text in corpus.texts:
        for han, other in _RUN.findall(unicodedata.normalize("NFKC", text).lower()):
            ids.extend(index.setdefault(w, len(index)) for w in (rjieba.cut(han) or [other]))
        offsets.append(len(ids))
    words = [
        simplemma.lemmatize(w, lang="en").lower() if settings.lemmas and w.isascii() else w
        for w in index
    ]
    merged: dict[str, int] = {}
    final = np.array([merged.setdefault(w, len(merged)) for w in words], dtype=np.int32)[ids]
    latin = np.array([w.isascii() for w in merged])[final].mean()
    return Tokens(list(merged), final, np.array(offsets), "en" if latin > 0.5 else "zh")
