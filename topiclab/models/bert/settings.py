"""Settings of BERT-LDA."""

from typing import ClassVar, Literal

from pydantic import Field

from topiclab.options import Options


class BertSettings(Options):
    """encoder: a Hugging Face name or a folder; by default, the one for the corpus's language.

    prefix: put before every text; by default, the prompt that the model's files give, if any.
    recipe: "published" is the paper's: [CLS] vectors, 31 texts a cluster and Gibbs sampling.
    encode: "all" texts, or a "sample" from which the other vectors are predicted (the fast way).
        "auto" takes the fast way for a large corpus.
    sample: how many distinct texts the fast way encodes.
    clusters: how many joined documents LDA is fitted to; if None, suited to the corpus.
    compare_up_to: the largest K in the comparison with LDA and BTM; 50 if None, or less.
    edition: goes up when the encoder's folder is found to hold another model.
    format_1: encode as stored results of that format were, whatever the model's files say.
    """

    FORMAT_1: ClassVar = {"format_1": True}

    encoder: str | None = None
    prefix: str | None = Field(default=None, max_length=500)
    recipe: Literal["default", "published"] = "default"
    encode: Literal["auto", "all", "sample"] = "auto"
    sample: int = Field(default=6000, ge=50, le=12_000)
    clusters: int | None = Field(default=None, ge=2, le=20_000)
    compare_up_to: int | None = Field(default=None, ge=2, le=200)
    edition: int = Field(default=0, ge=0)
    format_1: bool = False

    @property
    def pooling(self) -> Literal["mean", "cls"]:
        return "cls" if self.recipe == "published" else "mean"
