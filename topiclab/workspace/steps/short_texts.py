"""What the Short texts page shows, whichever method the other pages use."""

from dataclasses import dataclass

from topiclab.arrays import Floats
from topiclab.models.bert.comparison import MethodScores, compare, kept_together
from topiclab.models.bert.cost import Plan
from topiclab.models.bert.layout import Layout, lay_out
from topiclab.models.bert.vectors import Provenance, distinct_texts
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress
from topiclab.translations import translatable
from topiclab.workspace.steps.bert import CLUSTERS
from topiclab.workspace.steps.bert import learner as learner_of
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.text import MATRIX
from topiclab.workspace.steps.topics import BERT_MODEL, TOPICS
from topiclab.workspace.steps.vectors import VECTORS, encoder_of, texts_of
from topiclab.workspace.study import Step, Study


@dataclass(frozen=True)
class ShortTexts:
    """together (K): the most of each topic's texts that plain LDA keeps in one topic, 0 to 1."""

    k: int
    provenance: Provenance
    layout: Layout
    together: Floats


def with_bert(study: Study) -> Study:
    return study.replace(method="bert-lda")


def topics_of(study: Study, result: ShortTexts) -> Topics:
    return with_bert(study).replace(k=result.k).get(TOPICS)


def plan(study: Study) -> Plan:
    return encoder_of(study).plan(distinct_texts(texts_of(study))[0], study.settings.bert)


def _layout(study: Study, progress: Progress) -> Layout:
    clusters = study.get(CLUSTERS, progress)
    progress(0, translatable("Drawing the map"))
    geometry = clusters.geometry
    points = geometry.points if geometry else study.get(VECTORS, progress).at(clusters.rows)
    return lay_out(clusters, points, study.settings.seed)


def _short_texts(study: Study, progress: Progress) -> ShortTexts:
    topics = with_bert(study).get(TOPICS, progress)
    plain = study.replace(method="lda", k=topics.k).get(TOPICS, progress)
    provenance = with_bert(study).get(BERT_MODEL, progress).provenance
    return ShortTexts(
        topics.k, provenance, study.get(LAYOUT, progress), kept_together(topics, plain)
    )


def _comparison(study: Study, progress: Progress) -> MethodScores:
    matrix, settings = study.get(MATRIX, progress), study.settings
    learner, largest = learner_of(study, progress), settings.bert.compare_up_to
    return compare(matrix, learner, settings.lda, largest, settings.seed, progress)


LAYOUT = Step("layout", Layout, lambda s: s.key(CLUSTERS), _layout, keep=2)
SHORT_TEXTS = Step(
    "short-texts",
    ShortTexts,
    lambda s: with_bert(s).key(SWEEP if s.settings.k is None else TOPICS),
    _short_texts,
)
COMPARISON = Step(
    "comparison",
    MethodScores,
    lambda s: (s.key(CLUSTERS), s.settings.lda, s.settings.bert.compare_up_to),
    _comparison,
)
