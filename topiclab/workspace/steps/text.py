"""From files to the term matrix."""

from topiclab.text.corpus import Corpus
from topiclab.text.read.reading import read_corpus
from topiclab.text.words.matrix import Sifting, TermMatrix, sift, usable
from topiclab.text.words.phrases import Suggestions, suggest_phrases
from topiclab.text.words.tokens import Tokens, tokenize
from topiclab.workspace.study import Step, Study


def _corpus_inputs(study: Study) -> object:
    """Every other key rests on this one, and so on the revision. Format 1 had none."""
    files, settings = [(upload.name, upload.digest) for upload in study.uploads], study.settings
    revision = [settings.revision] if settings.revision > 1 else []
    return files, settings.read, *revision


CORPUS = Step(
    "corpus",
    Corpus,
    _corpus_inputs,
    lambda s, progress: read_corpus(s.sources(), s.settings.read),
    keep=3,
)
TOKENS = Step(
    "tokens",
    Tokens,
    lambda s: (s.key(CORPUS), s.settings.tokens),
    lambda s, progress: tokenize(s.get(CORPUS, progress), s.settings.tokens, progress),
    keep=3,
)
SIFTING = Step(
    "sifting",
    Sifting,
    lambda s: (s.key(TOKENS), s.settings.filter),
    lambda s, progress: sift(s.get(CORPUS), s.get(TOKENS, progress), s.settings.filter),
    keep=3,
)
MATRIX = Step(
    "matrix",
    TermMatrix,
    lambda s: (s.key(TOKENS), s.settings.filter),
    lambda s, progress: usable(s.get(SIFTING, progress)),
    keep=5,
)
SUGGESTIONS = Step(
    "suggestions",
    Suggestions,
    lambda s: s.key(TOKENS),
    lambda s, progress: suggest_phrases(s.get(CORPUS), s.get(TOKENS, progress)),
    keep=1,
)
