"""Time reading, cutting and filtering, beside a script of pandas, jieba and CountVectorizer.

Each measurement runs in a process of its own. Imports are not timed; loading dictionaries is.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd

from benchmarks import corpora
from topiclab.report.corpus.overview import word_table
from topiclab.text.corpus import Source
from topiclab.workspace.project import Shelf
from topiclab.workspace.steps.text import CORPUS, FILTERING, TOKENS

CASES = [
    ("zh_cnews_2k", None),
    ("en_bbc", None),
    ("zh_online_shopping_10", 20_000),
    ("en_imdb_train", 20_000),
    ("zh_weibo_hotsearch", 147_110),
    ("zh_weibo_hotsearch", None),
]


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def ours(path: Path) -> dict[str, float]:
    """As the Corpus page does it, saving each result. "again" is after adding a stop word."""
    project = Shelf(path.parent / "projects").create("", [Source(path.name, path.read_bytes())])
    study, figures = project.study(), {}
    for name, step in (("read", CORPUS), ("cut", TOKENS), ("filter", FILTERING)):
        start = time.perf_counter()
        study.get(step)
        figures[name] = time.perf_counter() - start
    figures |= {"total": sum(figures.values()), "MB": peak_megabytes()}
    for step in (CORPUS, TOKENS):
        project.study().get(step)  # A page has these in memory from its last redraw.
    start = time.perf_counter()
    project.change(filter={"stop_words": study.get(FILTERING).matrix.words[:1]})
    word_table(project.study().get(FILTERING).vocabulary)
    return {**figures, "again": time.perf_counter() - start}


def script(path: Path) -> dict[str, float]:
    """The usual recipe, which neither cleans nor lemmatises."""
    import jieba
    import stopwordsiso
    from sklearn.feature_extraction.text import CountVectorizer

    jieba.setLogLevel("WARNING")
    start = time.perf_counter()
    texts = pd.read_csv(path, keep_default_na=False)["text"]
    if path.name.startswith("zh"):
        texts = [" ".join(jieba.cut(text)) for text in texts]
    stop = [word for word in stopwordsiso.stopwords(path.name[:2]) if word.isalpha()]
    CountVectorizer(stop_words=stop, min_df=3, max_df=0.5).fit_transform(texts)
    return {"script": time.perf_counter() - start, "script MB": peak_megabytes()}


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("--only", default="", help="the corpora whose name holds this")
    args = parser.parse_args()
    rows = []
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool,
    ):
        for name, limit in (case for case in CASES if args.only in case[0]):
            table = corpora.table(args.corpora, name, limit)
            table.to_csv(path := Path(folder, f"{name}.csv"), index=False)
            figures = pool.submit(ours, path).result() | pool.submit(script, path).result()
            rows.append({"corpus": name, "documents": len(table), **figures})
    print(pd.DataFrame(rows).round(2).to_string(index=False))


if __name__ == "__main__":
    main()
