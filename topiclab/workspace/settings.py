"""Every setting of an analysis, as saved with a project and read by `--settings`."""

from typing import ClassVar, Literal

from pydantic import Field

from topiclab.models.bert.settings import BertSettings
from topiclab.models.choose_k.answers import Answers
from topiclab.models.choose_k.sweep import SweepSettings
from topiclab.models.classify.settings import ClassifySettings
from topiclab.models.compare.settings import TrendSettings
from topiclab.models.lda.fitting import LdaSettings
from topiclab.models.network.settings import NetworkSettings
from topiclab.models.topics.edits import Edits
from topiclab.models.topics.themes import MOST_THEMES, Theme
from topiclab.options import Options
from topiclab.text.read.reading import ReadSettings
from topiclab.text.words.matrix import FilterSettings
from topiclab.text.words.tokens import TokenSettings
from topiclab.version import REVISION


class Settings(Options):
    """k: the chosen number of topics; the recommended one if None.

    themes: topics that the final model is held to. They count towards K.
    method: "auto" takes BERT-LDA where the texts suit it and the encoder can be had.
    revision: that of the algorithms whose stored results are shown.
    label_column: a field of known categories to compare the topics with. No model sees it.
    c_v: also score the sweep by c_v.
    edits: what the user has made of each model, the latest last.
    swept: the key of the sweep that gave a model its K, if it was refitted since.
    added: names the stored fields that the project has added to its corpus.
    """

    FORMAT_1: ClassVar = {"revision": 1}

    revision: int = REVISION
    read: ReadSettings = ReadSettings()
    tokens: TokenSettings = TokenSettings()
    filter: FilterSettings = FilterSettings()
    method: Literal["auto", "lda", "bert-lda"] = "auto"
    lda: LdaSettings = LdaSettings()
    bert: BertSettings = BertSettings()
    sweep: SweepSettings = SweepSettings()
    answers: Answers = Answers()
    k: int | None = None
    themes: tuple[Theme, ...] = Field(default=(), max_length=MOST_THEMES)
    seed: int = Field(default=0, ge=0, lt=2**31)
    label_column: str | None = None
    c_v: bool = False
    edits: tuple[Edits, ...] = ()
    swept: str = Field(default="", pattern="^([0-9a-f]{24})?$")
    added: str = ""
    network: NetworkSettings = NetworkSettings()
    trends: TrendSettings = TrendSettings()
    classify: ClassifySettings = ClassifySettings()

    def renewed(self) -> "Settings":
        """The same choices under today's algorithms."""
        return self if self.revision == REVISION else self.upgraded().replace(revision=REVISION)
