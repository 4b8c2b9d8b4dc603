"""The topics in a form that gensim loads."""

import io
import tempfile
import zipfile
from pathlib import Path

import numpy as np

from topiclab.models.topics.view import NamedTopics
from topiclab.report.spreadsheet import csv_bytes
from topiclab.report.topics.tables import topic_table
from topiclab.text.words.matrix import TermMatrix

_README = """\
from gensim.models import LdaModel

model = LdaModel.load("lda.model")
model.show_topics()
model[model.id2word.doc2bow(words)]  # words: a list of one document's words

gensim counts topics from 0: its topic i is in row i of topic_sizes.csv.
Its files are pickles, which need much the same versions of gensim and NumPy. Without them:
phi.npy is topics x words, and words.txt names its columns, one a line, in UTF-8.
"""


def gensim_zip(named: NamedTopics, matrix: TermMatrix) -> bytes:
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    topics, words = named.topics, Dictionary()
    words.token2id = {word: column for column, word in enumerate(topics.words)}
    words.cfs = dict(enumerate(topics.word_counts.tolist()))
    documents = dict(zip(matrix.words, np.bincount(matrix.counts.indices).tolist(), strict=True))
    words.dfs = {column: documents.get(word, 0) for column, word in enumerate(topics.words)}
    words.num_docs, words.num_nnz = len(matrix.rows), matrix.counts.nnz
    words.num_pos = int(topics.lengths.sum())
    # A merged topic has the priors of its members added up.
    alpha = [topics.alpha * len(group) for group in named.members]
    model = LdaModel(
        num_topics=topics.k, id2word=words, alpha=alpha, eta=topics.eta, random_state=0
    )
    # gensim's topic is eta plus these statistics, normalised.
    mass = named.sizes * words.num_pos + topics.eta * len(words)
    model.state.sstats[:] = topics.phi * mass[:, None] - topics.eta
    model.state.sstats += np.maximum(1e-6 - topics.eta - model.state.sstats, 0)
    model.state.numdocs = words.num_docs
    model.sync_state()
    for part in (model, model.state, words):
        part.lifecycle_events = None  # They would record this computer's paths.

    with (
        tempfile.TemporaryDirectory() as name,
        zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        folder = Path(name)
        model.save(str(folder / "lda.model"))
        np.save(folder / "phi.npy", topics.phi)
        for path in sorted(folder.iterdir()):
            archive.write(path, path.name)
        archive.writestr("words.txt", "\n".join(topics.words))
        archive.writestr("topic_sizes.csv", csv_bytes(topic_table(named)))
        archive.writestr("README.txt", _README)
    return buffer.getvalue()
