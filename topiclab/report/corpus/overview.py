"""Tables and figures that describe a corpus, before any model is fitted."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from topiclab.arrays import Ints
from topiclab.report import style
from topiclab.text.corpus import Corpus
from topiclab.text.words.matrix import REASONS, TermMatrix
from topiclab.text.words.vocabulary import VERDICTS, Vocabulary
from topiclab.translations import t

_MOST_BARS = 400


def frequent_words(matrix: TermMatrix, count: int) -> tuple[list[str], list[int]]:
    totals = matrix.counts.sum(axis=0)
    top = np.argsort(-totals, kind="stable")[:count]
    return [matrix.words[i] for i in top], totals[top].tolist()


def word_table(vocabulary: Vocabulary) -> pd.DataFrame:
    """Every word of the selected documents, the commonest first."""
    order = np.argsort(-vocabulary.occurrences, kind="stable")
    order = order[vocabulary.occurrences[order] > 0]
    verdicts = np.array([t(verdict) for verdict in VERDICTS], object)
    return pd.DataFrame(
        {
            "word": pd.array(np.array(vocabulary.words, object)[order], dtype="str"),
            "occurrences": vocabulary.occurrences[order],
            "documents": vocabulary.documents[order],
            "status": pd.array(verdicts[vocabulary.verdicts[order]], dtype="str"),
        }
    )


def set_aside_table(corpus: Corpus, matrix: TermMatrix) -> pd.DataFrame:
    """Each document that was set aside: its `row`, the `reason` and its `text`."""
    rows = [
        (corpus.row_numbers[row], name, corpus.texts[row])
        for reason, positions in matrix.set_aside.items()
        for name in [t(REASONS[reason])]
        for row in positions.tolist()
    ]
    return pd.DataFrame(rows, columns=["row", "reason", "text"])


def word_bars(words: Sequence[str], counts: Sequence[int]) -> go.Figure:
    figure = style.figure(t("Most frequent words"), height=380)
    labels = [style.label(word) for word in words]
    figure.add_bar(x=counts, y=labels, orientation="h", marker_color=style.ACCENT, name="")
    figure.update_yaxes(type="category", autorange="reversed", dtick=1)
    return figure


def length_histogram(lengths: Ints) -> go.Figure:
    """The longest hundredth shares the last bar, so that one outlier does not flatten the rest."""
    top = max(1, int(np.percentile(lengths, 99, method="higher")))
    step = -(-top // 40)
    bars = np.bincount((np.minimum(lengths, top) - 1) // step)
    figure = style.figure(t("Document lengths"), height=260)
    middles = np.arange(len(bars)) * step + (step + 1) / 2
    figure.add_bar(x=middles, y=bars, width=step * 0.92, marker_color=style.ACCENT, name="")
    return figure.update_layout(xaxis_title=t("Words kept"), yaxis_title=t("Documents"))


def date_histogram(dates: Sequence[str]) -> go.Figure:
    """By day, month or year: the finest that all dates give and that is still readable."""
    counts, precision = Counter(dates), min(map(len, dates))
    span = np.datetime64(max(counts), "D") - np.datetime64(min(counts), "D")
    days = int(span.astype(int))
    precision = min(precision, 10 if days < _MOST_BARS / 2 else 7 if days < _MOST_BARS * 10 else 4)
    periods: Counter[str] = Counter()
    for date, count in counts.items():
        periods[date[:precision]] += count
    figure = style.figure(t("Documents over time"), height=260)
    x = [int(period) if precision == 4 else period for period in periods]
    figure.add_bar(x=x, y=list(periods.values()), marker_color=style.ACCENT, name="")
    if precision == 4:
        figure.update_xaxes(tickformat="d", dtick=1 if days < 4000 else None)
    else:
        figure.update_xaxes(type="date", tickformat="%Y-%m" if precision == 7 else "%Y-%m-%d")
    return figure.update_layout(yaxis_title=t("Documents"))
