"""Corpora whose number of topics is known, in the sets on which the choice of K is scored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import corpora
from benchmarks.planted import planted_cases
from topiclab.text.words.matrix import TermMatrix

SOURCES = (
    *("en_20newsgroups", "en_stackoverflow", "en_biomedical", "en_googlenews_title_snippet"),
    *("zh_cnews_2k", "zh_thucnews_titles", "zh_online_shopping_10", "zh_csldcp_67"),
)


@dataclass(frozen=True)
class Case:
    name: str
    corpus: str
    k: int
    matrix: Callable[[], TermMatrix]


def _matrix(rows: pd.DataFrame) -> TermMatrix:
    return corpora.prepared(rows)[0]


def labelled(folder: Path) -> Iterator[Case]:
    for name, corpus, k, rows in corpora.k_cases(folder):
        yield Case(name, corpus, k, partial(_matrix, rows))


def drawn(folder: Path, seed: int) -> Iterator[Case]:
    """Four random choices of labels from each corpus; in the last, sizes differ up to 6 to 1."""
    random = np.random.default_rng(seed)
    for corpus in SOURCES:
        table = corpora.table(folder, corpus)
        sizes = table["label"].value_counts()
        labels = sizes.index[sizes >= 40]
        for turn, most in enumerate(random.permutation([1500, 3000, 3000, 5000])):
            k = round(np.exp(random.uniform(np.log(3), np.log(min(len(labels), 36)))))
            kept = np.geomspace(1, 1 / 6 if turn == 3 else 1, k)
            parts = [
                table[table["label"] == label].sample(frac=share, random_state=seed)
                for label, share in zip(random.choice(labels, k, False), kept, strict=True)
            ]
            rows = pd.concat(parts).sample(frac=1, random_state=seed).iloc[:most]
            yield Case(f"{corpus}_{seed}{turn}_k{k}", corpus, k, partial(_matrix, rows))


def planted(first_seed: int) -> Iterator[Case]:
    for name, k, matrix, _ in planted_cases(first_seed):
        yield Case(name, "planted", k, lambda matrix=matrix: matrix)


def shuffled(folder: Path) -> Iterator[Case]:
    """One case of each corpus with its words dealt out afresh, which leaves it no topics."""

    for corpus, case in {case.corpus: case for case in labelled(folder)}.items():
        yield Case(
            f"{corpus}_shuffled", corpus, 0, lambda case=case: corpora.shuffled(case.matrix())
        )
