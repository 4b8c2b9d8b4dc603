"""BERTopic's defaults (UMAP and HDBSCAN) on the cases of `choose_k`, with TopicLab's vectors.

BERTopic is not a dependency of TopicLab: install it first.
"""

import re

import numpy as np
import pandas as pd
from bertopic import BERTopic
from sklearn.metrics import adjusted_rand_score

from benchmarks import k_cases
from topiclab.workspace.steps.vectors import VECTORS


def run(case, folder):
    with k_cases.study_of(case.rows["text"], folder / case.corpus) as study:
        vectors = study.get(VECTORS).at(np.arange(len(case.rows))).astype(np.float32)
    model = BERTopic(language="multilingual")
    model.umap_model.set_params(random_state=0)
    found = np.array(model.fit_transform(case.rows["text"].tolist(), vectors)[0])
    k, ari = found.max() + 1, adjusted_rand_score(case.labels, found)
    print(case.name, case.k, k, f"{ari:.3f}", flush=True)
    return {"hit": case.hit(k), "ari": ari}


def main():
    options = k_cases.parser(__doc__)
    options.add_argument("--only", default="", metavar="PATTERN", help="of the cases' names")
    args = options.parse_args()
    cases = [case for case in k_cases.listed(args.corpora) if re.search(args.only, case.name)]
    table = pd.DataFrame([run(case, args.vectors) for case in cases])
    print(f"{len(table)} cases: {table['hit'].sum()} hits, mean ARI {table['ari'].mean():.3f}")


if __name__ == "__main__":
    main()
