"""From files to the term matrix."""

from topiclab.text.corpus import Corpus
from topiclab.text.matrix import TermMatrix, count_terms
from topiclab.text.reading import read_corpus
from topiclab.text.tokens import Tokens, tokenize
from topiclab.workspace.study import Step

CORPUS = Step(
    "corpus",
    Corpus,
    lambda s: ([(upload.name, upload.digest) for upload in s.uploads], s.settings.read),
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
MATRIX = Step(
    "matrix",
    TermMatrix,
    lambda s: (s.key(TOKENS), s.settings.filter),
    lambda s, progress: count_terms(s.get(CORPUS), s.get(TOKENS, progress), s.settings.filter),
    keep=5,
)
