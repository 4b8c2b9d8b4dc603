"""BERT-LDA's agreement with labels (NMI at the labelled K), beside BERTopic on the same vectors.

BERTopic is not a dependency of TopicLab: install it to see its column.
"""

import importlib.util
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.corpora import parser, table
from topiclab.models.bert.hub import DEFAULT_ENCODERS
from topiclab.models.bert.vectors import text_vectors
from topiclab.workspace.encoded import CachedEncoder
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.bert_views import COMPARISON
from topiclab.workspace.steps.topics import TOPICS
from topiclab.workspace.steps.vectors import VECTORS, texts_of
from topiclab.workspace.study import Study

CASES = {
    "titles": ("zh_thucnews_titles", 8000),
    "stackoverflow": ("en_stackoverflow", None),
    "biomedical": ("en_biomedical", 8000),
    "shopping": ("zh_online_shopping_10", 2500),
    "all-titles": ("zh_thucnews_titles", None),
}
SEEDS = (0, 1, 2)


class Case:
    """Each method gives every row a topic; -1, a topic of its own, stands for a row set aside."""

    def __init__(self, corpora: Path, name: str, cache: Path | None) -> None:
        self.rows, self.cache = table(corpora, *CASES[name]), cache
        self.encoder, self.k = DEFAULT_ENCODERS[CASES[name][0][:2]], self.rows["label"].nunique()
        self.study = Study.of(
            sources_of(self.rows[["text"]]), Settings(method="bert-lda", k=self.k)
        )

    def encoded(self, **bert: object) -> Study:
        study = self.study.replace(bert=bert)
        if study.cached(VECTORS) is None:
            encoder = CachedEncoder(self.encoder, study.settings.bert, self.cache)
            vectors = text_vectors(texts_of(study), encoder, study.settings.bert)
            study.remember(VECTORS.name, study.key(VECTORS), vectors)
        return study

    def topics(self, study: Study, seed: int) -> np.ndarray:
        topics, found = study.replace(seed=seed).get(TOPICS), np.full(len(self.rows), -1)
        found[topics.rows] = topics.main_topic
        return found

    def bertopic(self, seed: int) -> np.ndarray:
        """At its best: its own UMAP, then k-means with the right K in place of HDBSCAN."""
        from bertopic import BERTopic
        from umap import UMAP

        vectors = self.encoded(encode="all").get(VECTORS).at(np.arange(len(self.rows)))
        umap = UMAP(n_neighbors=15, n_components=5, min_dist=0, metric="cosine", random_state=seed)
        means = KMeans(self.k, n_init=10, random_state=seed)
        model = BERTopic(language="multilingual", umap_model=umap, hdbscan_model=means)
        return np.array(model.fit_transform(list(self.rows["text"]), vectors.astype("f4"))[0])

    def methods(self) -> dict[str, Callable[[int], np.ndarray]]:
        return {
            "default": lambda seed: self.topics(self.encoded(encode="all"), seed),
            "fast": lambda seed: self.topics(self.encoded(encode="sample"), seed),
            "published": lambda seed: self.topics(self.encoded(recipe="published"), seed),
            "lda": lambda seed: self.topics(self.study.replace(method="lda"), seed),
            "bertopic": self.bertopic,
        }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--cache", type=Path, help="keep the vectors in this folder")
    options.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES)[:4])
    options.add_argument(
        "--methods", nargs="*", default=["default", "published", "lda", "bertopic"]
    )
    options.add_argument("--held-out", action="store_true", help="also compare with LDA and BTM")
    args = options.parse_args()
    if "bertopic" in args.methods and not importlib.util.find_spec("bertopic"):
        print("BERTopic is not installed, so it is left out.")
        args.methods.remove("bertopic")

    for name in args.cases:
        case = Case(args.corpora, name, args.cache)
        for method in args.methods:
            found = [case.methods()[method](seed) for seed in SEEDS]
            scores = [normalized_mutual_info_score(case.rows["label"], each) for each in found]
            print(
                f"{name:14}{len(case.rows):6} texts  K={case.k:<3} {method:10}"
                f"NMI {np.mean(scores):.3f} {np.round(scores, 3)}"
                f"  without a topic: {np.sum(found[0] < 0)}",
                flush=True,
            )
        if args.held_out:
            scored: pd.DataFrame = case.encoded(encode="all").get(COMPARISON).table
            print(scored.pivot(index="k", columns="method").round(3).to_string(), flush=True)


if __name__ == "__main__":
    main()
