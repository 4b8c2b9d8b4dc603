"""The default engine beside tomotopy and gensim: one fit's time and perplexity, and NMI."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import corpora, k_cases
from topiclab.models.choose_k.heldout import hold_out
from topiclab.models.lda.fitting import LdaFitter, LdaSettings, fit_lda
from topiclab.models.threads import cores, in_parallel, single_threaded
from topiclab.models.topics.result import Topics

FITS = {
    "zh_cnews_2k": None,
    "en_bbc": None,
    "zh_thucnews_titles": None,
    "zh_online_shopping_10": 20_000,
}


def timed(fit: Callable[[], Topics], repeats: int) -> tuple[float, Topics]:
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        topics = fit()
        seconds.append(time.perf_counter() - began)
    return float(np.median(seconds)), topics


def speed(folder: Path, ks: list[int], peers: list[str]) -> None:
    """One thread each. "alone" includes the SVD, which the fits of a sweep share."""
    rows = {}
    for name, limit in FITS.items():
        split = hold_out(corpora.prepared(corpora.table(folder, name, limit))[0], 0.1, 0)
        for k in ks:
            (fitter := LdaFitter(split.train))(k, 0)
            fits = {"alone": partial(fit_lda, split.train, k), "in a sweep": partial(fitter, k, 0)}
            fits |= {p: partial(fit_lda, split.train, k, LdaSettings(engine=p)) for p in peers}
            row = rows[name, k] = {}
            for way, fit in fits.items():
                with single_threaded():
                    row["seconds", way], topics = timed(fit, 1 if way in peers else 5)
                row["perplexity", way] = split.perplexity(topics.phi, topics.alpha)
    table = pd.DataFrame(rows).T.sort_index(axis=1)
    print(table.round(3).to_string())
    for peer in peers:
        ratios = table["seconds"].rdiv(table["seconds", peer], axis=0)[["alone", "in a sweep"]]
        means = np.exp(np.log(ratios).groupby(level=1).mean())
        print(f"\nTimes faster than {peer}, geometric mean, by K\n{means.round(1)}")


def quality(folder: Path, peers: list[str]) -> None:
    engines = {"cvb0": LdaSettings()}
    engines |= {p: LdaSettings(engine=p, iterations=1000 if p == "gibbs" else None) for p in peers}

    def score(case: tuple) -> pd.Series:
        name, k, matrix, labels = case
        found = {n: LdaFitter(matrix, each)(k, 0).main_topic for n, each in engines.items()}
        scores = {n: normalized_mutual_info_score(labels, each) for n, each in found.items()}
        return pd.Series(scores, name=name)

    cases = [
        (c.name, c.k, *corpora.prepared(c.rows)) for c in k_cases.listed(folder, "k-cases.csv")
    ]
    table = pd.DataFrame(list(in_parallel(score, cases, cores()))).sort_index()
    table.loc["mean"] = table.mean()
    print(f"\nNMI at the labelled K\n{table.round(3).to_string()}")


def main() -> None:
    options = corpora.parser(__doc__)
    options.add_argument("--parts", nargs="+", default=["speed", "quality"])
    options.add_argument("--k", nargs="+", type=int, default=[10, 20])
    options.add_argument("--peers", nargs="*", default=["gibbs", "gensim"])
    args = options.parse_args()
    if "speed" in args.parts:
        speed(args.corpora, args.k, args.peers)
    if "quality" in args.parts:
        quality(args.corpora, args.peers)


if __name__ == "__main__":
    main()
