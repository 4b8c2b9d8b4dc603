"""Settings of the word network."""

from typing import Literal

from pydantic import Field

from topiclab.options import Options


class NetworkSettings(Options):
    """edges: "sets" joins words that share a frequent set, as published. "association" joins each
        word to its nearest by NPMI. "auto" is "sets" if `min_support` is given or they split into
        clear communities, and otherwise "association".
    min_support: the least share of documents that must hold a set, or an associated pair;
        None suits it to the corpus.
    restarts: runs of Louvain, of which the one of highest modularity is kept.
    """

    edges: Literal["auto", "sets", "association"] = "auto"
    min_support: float | None = Field(default=None, gt=0, le=1)
    restarts: int = Field(default=10, ge=1, le=100)
