"""Files -> Corpus."""

import io
from collections.abc import Sequence

import pandas as pd

from topiclab.options import Options
from topiclab.text.corpus import Corpus, Source


class ReadSettings(Options):
    """Corrections to what is guessed."""

    text_columns: tuple[str, ...] = ()
    date_column: str | None = None


def read_corpus(sources: Sequence[Source], settings: ReadSettings = ReadSettings()) -> Corpus:
    tables = [pd.read_csv(io.BytesIO(s.data), dtype=str, keep_default_na=False) for s in sources]
    table = pd.concat(tables, ignore_index=True)
    texts = table.pop((settings.text_columns or ("text",))[0]).tolist()
    date_column = settings.date_column or "date"
    dates = table.pop(date_column).tolist() if date_column in table else [None] * len(texts)
    return Corpus(texts, dates, table)
