"""The final model, by whichever method the settings name."""

from dataclasses import replace

from topiclab.models.choose_k.sweep import Curves
from topiclab.models.lda.consensus import SAMPLE
from topiclab.models.lda.fitting import check_k
from topiclab.models.lda.order import Arranged
from topiclab.models.topics.naming import topic_phrases
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress, silent
from topiclab.text.words.cutting import cutter
from topiclab.text.words.lexicon import built_in_stop_words
from topiclab.text.words.merging import forms, merged
from topiclab.version import installed
from topiclab.workspace.steps.bert import BertModel
from topiclab.workspace.steps.choose_k import SWEEP
from topiclab.workspace.steps.methods import method, model_inputs, settled
from topiclab.workspace.steps.text import CORPUS, MATRIX, TOKENS, arranged
from topiclab.workspace.steps.themes import check_themes
from topiclab.workspace.study import Step, Study


def chosen_k(study: Study) -> int | None:
    """The user's K, or else the recommended one with room for the themes, or None before a sweep."""
    if study.settings.k is not None:
        return study.settings.k
    result = study.cached(SWEEP)
    return _recommended(study, silent) if result else None


def _recommended(study: Study, progress: Progress) -> int:
    return max(study.get(SWEEP, progress).recommendation.k, len(study.settings.themes))


def topics_inputs(study: Study, k: int | None) -> tuple[object, ...]:
    themes = study.settings.themes
    return model_inputs(study), k, *([themes] if themes else [])


def rule_of(study: Study) -> BertModel | None:
    """What new texts need besides the topics' words, under a method that encodes them."""
    return study.get(BERT_MODEL) if method(study).encodes else None


def named_fit(
    study: Study, ordered: Arranged, k: int, progress: Progress = silent
) -> tuple[Topics, BertModel | None]:
    """The study's method on these documents, with the phrases that name each topic."""
    topics, rule = method(study).fit(study, ordered, k, progress)
    tokens, filters = study.get(TOKENS), study.settings.filter
    stop_words = forms(filters.stop_words, cutter(tokens.settings))
    stop_words |= built_in_stop_words(tokens.settings.languages)
    rows = ordered.matrix.rows[: min(ordered.distinct, SAMPLE)]
    texts = study.get(CORPUS).texts
    phrases = topic_phrases(topics, merged(tokens, filters), texts, rows, stop_words)
    return replace(topics, phrases=phrases), rule


def _topics(study: Study, progress: Progress) -> Topics:
    check_themes(study, progress)
    if (k := study.settings.k) is None:
        k = _recommended(study, progress)
        return study.replace(k=k).get(TOPICS, progress)
    check_k(study.get(MATRIX, progress).counts, k)
    study = settled(study, progress)
    topics, rule = named_fit(study, arranged(study, progress), k, progress)
    if rule:
        study.remember(BERT_MODEL.name, study.key(BERT_MODEL), rule)
    return replace(topics, versions=installed())


def _rule(study: Study, progress: Progress) -> BertModel:
    """Fits again only if the file that was stored with the topics is damaged."""
    k = study.get(TOPICS, progress).k
    rule = study.cached(BERT_MODEL) or method(study).fit(study, arranged(study), k, progress)[1]
    assert rule is not None
    return rule


def _sweep_and_topics(study: Study, progress: Progress) -> int:
    k = _recommended(study, progress)
    study.replace(k=k).get(TOPICS, progress)
    return k


TOPICS: Step[Topics] = Step("topics", Topics, lambda s: topics_inputs(s, chosen_k(s)), _topics)
BERT_MODEL: Step[BertModel] = Step("bert-model", BertModel, lambda s: s.key(TOPICS), _rule)
ANALYSIS = Step(
    "analysis",
    int,
    lambda s: (s.key(SWEEP), s.settings.themes) if s.settings.themes else s.key(SWEEP),
    _sweep_and_topics,
    partial=Curves,
)
"""The sweep and then the topics of the K that it recommends, so that one click gives both."""
