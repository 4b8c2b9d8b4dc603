"""Which documents are analysed: by field, by date, and without duplicates."""

import numpy as np

from topiclab.arrays import Bools
from topiclab.errors import TopicLabError
from topiclab.text.corpus import Corpus
from topiclab.text.read.dates import read_dates
from topiclab.text.words.settings import FilterSettings
from topiclab.text.words.tokens import Tokens

_MOST_VALUES = 2000


def filter_choices(corpus: Corpus) -> dict[str, list[str]]:
    """The fields that group documents, each with its values, the commonest first."""
    counts = {name: corpus.fields[name].value_counts() for name in corpus.fields}
    most = min(_MOST_VALUES, len(corpus) - 1)
    return {name: list(found.index) for name, found in counts.items() if 1 < len(found) <= most}


def typed_date(text: str) -> str | None:
    """An end of the date range, in any spelling that files may use; None if left empty."""
    date = read_dates([text.strip()]).values[0]
    if text.strip() and not date:
        raise TopicLabError(
            "“{text}” is not a date. Write it as 2021, 2021-07 or 2021-07-17.", text=text[:40]
        )
    return date


def in_fields(corpus: Corpus, settings: FilterSettings) -> Bools:
    chosen = np.ones(len(corpus), bool)
    for only in settings.only:
        if only.field not in corpus.fields:
            raise TopicLabError(
                "Documents are filtered by the field “{field}”, which this corpus lacks. "
                "Remove that filter.",
                field=only.field,
            )
        if only.values:
            chosen &= corpus.fields[only.field].isin(only.values).to_numpy()
    return chosen


def in_dates(corpus: Corpus, settings: FilterSettings) -> Bools:
    """Both ends are included. A bare year is in range if any of its days is; no date is not."""
    first, last = settings.date_from or "", settings.date_to or ""
    if not first and not last:
        return np.ones(len(corpus), bool)
    inside = {d for d in set(corpus.dates) if d and d >= first[: len(d)] and d[: len(last)] <= last}
    return np.array([date in inside for date in corpus.dates], bool)


def duplicates(tokens: Tokens, among: Bools) -> Bools:
    """The documents `among` those marked whose words repeat an earlier one's, in the same order."""
    data, ends = tokens.ids.tobytes(), (tokens.offsets * tokens.ids.itemsize).tolist()
    repeated = np.zeros(len(tokens), bool)
    seen = set()
    for row in np.flatnonzero(among).tolist():
        words = data[ends[row] : ends[row + 1]]
        if words and words in seen:
            repeated[row] = True
        seen.add(words)
    return repeated
