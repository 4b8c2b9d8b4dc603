"""Accuracy, time and memory of a default classifier run, beside scikit-learn's usual recipe.

Each corpus runs in a fresh process, so its time includes imports and its memory is its own.
"""

import multiprocessing
import resource
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import corpora
from topiclab.models.classify.fitting import Classification, train_classifier
from topiclab.models.classify.results import BASELINE
from topiclab.models.classify.settings import ClassifySettings
from topiclab.models.classify.split import Split
from topiclab.text.corpus import Corpus
from topiclab.text.words.tokens import Tokens, tokenize
from topiclab.workspace.samples import SAMPLES

SAMPLE = "zh_sample"
NAMES = ["en_imdb_train", SAMPLE, "zh_chnsenticorp_hotel", "zh_thucnews_titles"]


def load(folder: Path, name: str) -> Corpus:
    rows = SAMPLES["reviews"].table() if name == SAMPLE else corpora.table(folder, name)
    return corpora.as_corpus(rows.reset_index(drop=True))


def peer(tokens: Tokens, split: Split) -> float:
    """Test accuracy of LinearSVC on TF-IDF word 1- and 2-grams, with the same words and split."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def lines(rows: np.ndarray) -> list[str]:
        return [" ".join(tokens.document(row)) for row in rows]

    words = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    seen = np.concatenate([split.training, split.validation])
    model = make_pipeline(words, LinearSVC()).fit(lines(seen), split.labels[seen])
    return model.score(lines(split.test), split.labels[split.test])


def show(name: str, result: Classification) -> None:
    split, classifier = result.split, result.classifier
    print(
        f"\n{name}: {len(split.training)} training, {len(split.validation)} validation and "
        f"{len(split.test)} test texts; length {classifier.padder and classifier.padder.length}"
    )
    rows = {
        model: {k: f"{e.value:.3f} ({e.low:.3f}-{e.high:.3f})" for k, e in score.test.items()}
        | {"validation loss": f"{score.validation['loss']:.3f}", "p": f"{score.p_value:.3f}"}
        for model, score in result.standing.scores.items()
    }
    print(pd.DataFrame(rows).T.to_string())
    print(f"selected: {classifier.selected}", flush=True)


def measure(folder: Path, name: str, models: str, seed: int) -> None:
    corpus = load(folder, name)
    began, answered = time.perf_counter(), []

    def watch(fraction: float, stage: str, partial=None) -> None:
        if partial and BASELINE in partial.scores:
            answered.append(time.perf_counter() - began)

    tokens = tokenize(corpus)
    result = train_classifier(corpus, tokens, ClassifySettings(models=models), seed, watch)
    seconds, cpu = time.perf_counter() - began, time.process_time()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    show(name, result)
    print(f"baseline after {[*answered, seconds][0]:.0f} s")
    print(f"all: {seconds:.0f} s, {cpu:.0f} CPU s, peak memory {memory:.2f} GB")
    began = time.perf_counter()
    accuracy = peer(tokens, result.split)
    print(f"scikit-learn: accuracy {accuracy:.3f}, {time.perf_counter() - began:.0f} s", flush=True)


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("names", nargs="*", default=NAMES)
    parser.add_argument("--models", choices=["baseline", "default", "paper"], default="default")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for name in given.names:
        arguments = (given.corpora, name, given.models, given.seed)
        process = multiprocessing.get_context("spawn").Process(target=measure, args=arguments)
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(process.exitcode)


if __name__ == "__main__":
    main()
