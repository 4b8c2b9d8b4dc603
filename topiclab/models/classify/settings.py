"""Settings of the classifier."""

from typing import Literal, get_args

from pydantic import Field

from topiclab.options import Options

Padding = Literal["lda", "zeros", "repetition", "random"]
PADDINGS: tuple[Padding, ...] = get_args(Padding)

LENGTH_CAP = 320
LONGEST = 1000


class ClassifySettings(Options):
    """What to predict, and with which models.

    label_column: guessed when None.
    skip_small_classes: leave out classes with too few examples, where the default refuses.
    models: "baseline" trains the linear model alone, "default" adds the padded network, and
        "paper" also adds the RNN, the BiLSTM and the BiLSTM with attention.
    length: words in each input. None covers nine training texts in ten, up to `LENGTH_CAP`.
    topics: the K of the LDA model that pads.
    epochs: the most passes over the training texts. None chooses by their number and length.
    dimensions, units: the sizes of a word vector and of each direction's hidden state.
    device: "auto" takes a CUDA or Apple GPU where there is one.
    """

    label_column: str | None = None
    skip_small_classes: bool = False
    models: Literal["baseline", "default", "paper"] = "default"
    padding: Padding = "lda"
    length: int | None = Field(default=None, ge=2, le=LONGEST)
    topics: int = Field(default=20, ge=2, le=200)
    epochs: int | None = Field(default=None, ge=1, le=100)
    dimensions: int = Field(default=96, ge=8, le=512)
    units: int = Field(default=48, ge=4, le=512)
    device: Literal["auto", "cpu"] = "auto"
