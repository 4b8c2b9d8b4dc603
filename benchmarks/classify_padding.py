"""What LDA padding gains: the four paddings on the same splits, vectors and starting weights."""

from functools import partial

import pandas as pd

from benchmarks import corpora
from benchmarks.classify import load, show
from topiclab.models.classify.fitting import train_classifier
from topiclab.models.classify.results import padded_name
from topiclab.models.classify.settings import PADDINGS, ClassifySettings
from topiclab.text.words.tokens import tokenize


def shared(parts: dict, name: str, kind: type, make):
    if name not in parts:
        parts[name] = make()
    return parts[name]


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("names", nargs="*", default=["zh_chnsenticorp_hotel", "zh_thucnews_titles"])
    parser.add_argument("--seeds", type=int, default=3)
    given = parser.parse_args()
    for name in given.names:
        corpus = load(given.corpora, name)
        tokens = tokenize(corpus)
        accuracy = pd.DataFrame(columns=list(PADDINGS), dtype=float).rename_axis("seed")
        for seed in range(given.seeds):
            memo = partial(shared, {})
            for padding in PADDINGS:
                settings = ClassifySettings(padding=padding)
                result = train_classifier(corpus, tokens, settings, seed, memo=memo)
                show(f"{name}, seed {seed}", result)
                score = result.standing.scores[padded_name(padding)]
                accuracy.loc[seed, padding] = score.test["accuracy"].value
        accuracy["lda - zeros"] = accuracy["lda"] - accuracy["zeros"]
        table = pd.concat([accuracy, accuracy.agg(["mean", "std"])])
        print(f"\n{name}: test accuracy\n{table.round(4).to_string()}", flush=True)


if __name__ == "__main__":
    main()
