"""The user's themes, in a table and in sentences."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from topiclab.models.topics.result import Topics
from topiclab.models.topics.themes import (
    FEW_MATCHES,
    LEAST_SUPPORT,
    MOST_MATCHES,
    Matches,
    Theme,
    suggested_words,
    theme_support,
)
from topiclab.text.listing import listed
from topiclab.text.words.matrix import TermMatrix
from topiclab.translations import t


def theme_table(themes: Sequence[Theme], matches: Matches, matrix: TermMatrix) -> pd.DataFrame:
    return pd.DataFrame(
        {
            t("Theme"): [theme.name for theme in themes],
            t("Documents with its words"): matches.documents,
            t("Words to consider"): [listed(words) for words in suggested_words(matches, matrix)],
            t("Words not found"): [listed(words) for words in matches.absent],
        }
    )


def theme_cautions(themes: Sequence[Theme], matches: Matches, topics: Topics) -> list[str]:
    """Of the themes whose name may not describe their topic."""
    said, held = [], matches.hits[topics.rows] > 0
    support = theme_support(themes, matches, topics)
    for column, theme in enumerate(themes):
        name, own = theme.name, held[:, column]
        twin = next((i for i in range(column) if np.array_equal(held[:, i], own)), None)
        if name not in support:
            said.append(
                t("No document holds a word of the theme “{name}”, so it has no topic.", name=name)
            )
        elif own.sum() < FEW_MATCHES or support[name][0] < LEAST_SUPPORT * support[name][1]:
            said.append(
                t(
                    "The theme “{name}” finds little in the text: {n} of its topic's {all} documents"
                    " hold its words. That topic may be about something else.",
                    name=name,
                    n=support[name][0],
                    all=support[name][1],
                )
            )
        elif own.mean() > MOST_MATCHES:
            said.append(
                t(
                    "Nearly every document holds the words of the theme “{name}”, so they single out nothing.",
                    name=name,
                )
            )
        elif twin is not None:
            said.append(
                t(
                    "The themes “{other}” and “{name}” match the same documents, which are divided"
                    " between them by chance.",
                    other=themes[twin].name,
                    name=name,
                )
            )
    return said


def theme_sentences(themes: Sequence[Theme], matches: Matches, topics: Topics) -> list[str]:
    support = theme_support(themes, matches, topics)
    held = [f"{theme.name} ({listed(theme.words)})" for theme in themes if theme.name in support]
    shares = [f"{name} {n / max(documents, 1):.0%}" for name, (n, documents) in support.items()]
    return [
        t(
            "Of the {k} topics, {n} were held to themes of ours by seeded k-means from the documents"
            " with these words: {themes}.",
            k=topics.k,
            n=len(held),
            themes=listed(held),
        ),
        t(
            "The share of each one's documents that hold its words was: {shares}.",
            shares=listed(shares),
        ),
    ]
