"""BERT-LDA in words and tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from topiclab.arrays import Floats
from topiclab.models.bert.comparison import MethodScores
from topiclab.models.bert.layout import Layout
from topiclab.models.bert.settings import BertSettings
from topiclab.models.bert.vectors import Provenance
from topiclab.models.choose_k.criteria import crosstab
from topiclab.models.topics.view import NamedTopics
from topiclab.report.prose import joined
from topiclab.text.listing import listed
from topiclab.translations import t

SCATTERED = 0.5
"""Plain LDA has missed a topic if it keeps less than this share of its texts together."""
UNKNOWN = 0.2


def headline(named: NamedTopics, together: Floats) -> str:
    """`together` is over the topics of `named`."""
    if scattered := [i for i in named.shown if together[i] < SCATTERED]:
        return t(
            "Plain LDA would not have found {missed} of these {k} topics: it spreads most of their"
            " texts over several of its own. They are {topics}.",
            missed=len(scattered),
            k=len(named.shown),
            topics=listed(f"“{named.labels[i]}”" for i in scattered),
        )
    return t(
        "Plain LDA also keeps together most texts of each of these {k} topics.", k=len(named.shown)
    )


def cautions(provenance: Provenance) -> list[str]:
    """What the reader must know of how the vectors were made."""
    found = []
    if provenance.fast:
        found.append(
            t(
                "The fast way is in use: {encoded:,} of {distinct:,} different texts were encoded,"
                " and the other vectors predicted from them.",
                encoded=provenance.encoded,
                distinct=provenance.distinct,
            )
        )
    if provenance.unknown > UNKNOWN:
        found.append(
            t(
                "{encoder} does not know {share:.0%} of these texts' words or characters, so the"
                " topics are unreliable. Choose an encoder for their language.",
                encoder=provenance.encoder,
                share=provenance.unknown,
            )
        )
    return found


def method_sentences(settings: BertSettings, provenance: Provenance, clusters: int) -> str:
    if settings.recipe == "published":
        recipe = t(
            "Following BERT-LDA, each text was encoded as the [CLS] vector of {encoder}, the vectors"
            " were grouped into {clusters:,} clusters by cosine k-means, and LDA was fitted by Gibbs"
            " sampling to each cluster's texts joined into one document. A text's topic shares"
            " combine those of its cluster with its own words.",
            encoder=provenance.encoder,
            clusters=clusters,
        )
    else:
        recipe = t(
            "In a variant of BERT-LDA, each text was encoded by {encoder}"
            " and joined with its latent semantic vector. These were grouped into {clusters:,}"
            " clusters by cosine k-means, and LDA was fitted to each cluster's texts joined into"
            " one document. A text's topic shares combine a prior from its vector with its own"
            " words.",
            encoder=provenance.encoder,
            clusters=clusters,
        )
    return joined([recipe, *cautions(provenance)])


def cluster_table(named: NamedTopics, layout: Layout, texts: Sequence[str]) -> pd.DataFrame:
    """A row for each cluster: its texts' commonest `topic` (from 0), size and most central text."""
    main_topic = named.main_topic[np.searchsorted(named.topics.rows, layout.rows)]
    votes = crosstab(layout.members, main_topic)
    central = pd.Series(layout.closeness).groupby(layout.members).idxmax()
    columns = {
        "cluster": np.arange(1, len(votes) + 1),
        "topic": votes.argmax(axis=1),
        "texts": np.bincount(layout.members),
        "central": [texts[row][:200] for row in layout.rows[central]],
    }
    return pd.DataFrame(columns).sort_values(["topic", "texts"], ascending=[True, False])


def verdict(comparison: MethodScores) -> str:
    table = comparison.table

    def wins(column: str, sign: int) -> int:
        scores = sign * table.pivot(index="k", columns="method", values=column)
        return int((scores["BERT-LDA"] > scores[["LDA", "BTM"]].max(axis=1)).sum())

    return t(
        "On {held_out:,} held-out texts, BERT-LDA has the lowest perplexity at {perplexity} of"
        " {ks} values of K, and the highest coherence at {coherence}.",
        held_out=comparison.held_out,
        perplexity=wins("perplexity", -1),
        coherence=wins("npmi", 1),
        ks=table["k"].nunique(),
    )
