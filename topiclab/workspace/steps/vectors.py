"""The texts' vectors. Keys never touch the encoder: a project may name any path."""

from topiclab.models.bert.vectors import (
    Provenance,
    TextVectors,
    distinct_texts,
    text_vectors,
)
from topiclab.progress import Progress, silent
from topiclab.report.bert.sentences import cautions
from topiclab.text.words import selection
from topiclab.text.words.cleaning import clean
from topiclab.translations import t, translatable
from topiclab.workspace.encoded import CachedEncoder, allowed_encoder, log
from topiclab.workspace.home import home
from topiclab.workspace.steps.text import CORPUS, TOKENS
from topiclab.workspace.study import Step, Study, digest


def encoder_of(study: Study, progress: Progress = silent) -> CachedEncoder:
    """A project holds its own vectors. Without one, they go to the user's data folder."""
    settings = study.settings.bert
    name = allowed_encoder(settings.encoder, study.get(TOKENS, progress).language)
    files = digest([upload.digest for upload in study.uploads])
    folder = study.folder / "encoded" if study.folder else home() / "encoded" / files
    return CachedEncoder(name, settings.pooling, folder, progress)


def texts_of(study: Study) -> list[str]:
    """Every text as the encoder sees it; empty if the filters on fields and dates leave it out."""
    corpus, settings = study.get(CORPUS), study.settings
    wanted = selection.in_fields(corpus, settings.filter)
    wanted &= selection.in_dates(corpus, settings.filter)
    pairs = zip(corpus.texts, wanted, strict=True)
    return [clean(text, settings.tokens) if keep else "" for text, keep in pairs]


def is_encoded(study: Study) -> bool:
    """Whether the slow part is done. Does not load the vectors."""
    return study.recall("provenance", study.key(VECTORS), Provenance) is not None


def _vector_inputs(study: Study) -> object:
    bert, only = study.settings.bert, study.settings.filter
    selected = (only.only, only.date_from, only.date_to)
    return study.key(TOKENS), selected, bert.encoder, bert.pooling, bert.encode, bert.sample


def _vectors(study: Study, progress: Progress) -> TextVectors:
    encoder, texts = encoder_of(study, progress), texts_of(study)
    todo = encoder.plan(distinct_texts(texts)[0], study.settings.bert)
    if (minutes := round(todo.seconds / 60)) > 1:
        estimate = translatable("Encoding {n:,} texts: about {minutes} minutes without a GPU.")
        log.warning(t(estimate, n=todo.encoded, minutes=minutes))
    vectors = text_vectors(texts, encoder, study.settings.bert, progress)
    for caution in cautions(vectors.provenance):
        log.warning(caution)
    study.remember("provenance", study.key(VECTORS), vectors.provenance)
    return vectors


VECTORS: Step[TextVectors] = Step("vectors", TextVectors, _vector_inputs, _vectors, keep=2)
