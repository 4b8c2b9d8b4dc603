"""What the Topics page shows of BERT-LDA besides its topics."""

from topiclab.models.bert.comparison import MethodScores, compare
from topiclab.models.bert.cost import Plan
from topiclab.models.bert.layout import Layout, lay_out
from topiclab.models.bert.vectors import distinct_texts
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress
from topiclab.translations import translatable
from topiclab.workspace.steps import lda
from topiclab.workspace.steps.bert import CLUSTERS
from topiclab.workspace.steps.bert import learner as learner_of
from topiclab.workspace.steps.text import arranged
from topiclab.workspace.steps.topics import TOPICS, chosen_k
from topiclab.workspace.steps.vectors import VECTORS, encoder_of, texts_of
from topiclab.workspace.study import Step, Study


def plan(study: Study) -> Plan:
    return encoder_of(study).plan(distinct_texts(texts_of(study))[0], study.settings.bert)


def _layout(study: Study, progress: Progress) -> Layout:
    clusters = study.get(CLUSTERS, progress)
    progress(0, translatable("Drawing the map"))
    geometry = clusters.geometry
    points = geometry.points if geometry else study.get(VECTORS, progress).at(clusters.rows)
    return lay_out(clusters, points, study.settings.seed)


def _comparison(study: Study, progress: Progress) -> MethodScores:
    matrix, settings = arranged(study, progress).without_copies(), study.settings
    learner, largest = learner_of(study, progress), settings.bert.compare_up_to
    return compare(matrix, learner, settings.lda, largest, settings.seed, progress)


LAYOUT = Step("layout", Layout, lambda s: s.key(CLUSTERS), _layout, keep=2)
PLAIN_TOPICS = Step(
    "plain-topics",
    Topics,
    lambda s: s.key(TOPICS),
    lambda s, progress: s.cached(TOPICS) or lda.fit(s, arranged(s), chosen_k(s) or 2, progress)[0],
    keep=2,
)
"""Plain LDA to compare with. Looking at it adds no model to the project."""
COMPARISON = Step(
    "comparison",
    MethodScores,
    lambda s: (s.key(CLUSTERS), s.settings.lda, s.settings.bert.compare_up_to),
    _comparison,
)
