"""The user's themes, in a table and in sentences."""

from collections.abc import Sequence

import pandas as pd

from topiclab.models.topics.themes import FEW_MATCHES, Matches, Theme, suggested_words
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


def theme_cautions(themes: Sequence[Theme], matches: Matches) -> list[str]:
    said = []
    for theme, count in zip(themes, matches.documents.tolist(), strict=True):
        if not count:
            said.append(
                t(
                    "No document holds a word of the theme “{name}”, so it has no topic.",
                    name=theme.name,
                )
            )
        elif count < FEW_MATCHES:
            said.append(
                t(
                    "The theme “{name}” finds little in the text (documents with its words: {n})."
                    " Its topic may be about something else.",
                    name=theme.name,
                    n=count,
                )
            )
    return said


def theme_sentences(themes: Sequence[Theme], fitted: Sequence[str]) -> list[str]:
    """fitted: the theme of each topic, or ""."""
    held = [f"{theme.name} ({listed(theme.words)})" for theme in themes if theme.name in fitted]
    if not held:
        return []
    return [
        t(
            "Of the {k} topics, {n} were held to themes of ours by seeded k-means from the documents"
            " with these words: {themes}.",
            k=len(fitted),
            n=len(held),
            themes=listed(held),
        )
    ]
