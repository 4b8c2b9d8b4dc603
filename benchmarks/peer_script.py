"""What an analyst writes today: `peer_script.py FILE tomotopy` for K of 2 to 30, `gensim`, or
`bert FOLDER`.

It imports nothing of TopicLab's, and keeps about the same words.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import jieba
import pandas as pd
import stopwordsiso


def documents_of(path: str) -> list[list[str]]:
    stop = stopwordsiso.stopwords(["zh", "en"])
    texts = pd.read_csv(path)["text"].str.lower()
    cut = [[w for w in jieba.cut(t) if len(w) > 1 and w.isalpha() and w not in stop] for t in texts]
    found = Counter(word for words in cut for word in set(words))
    return [[word for word in words if 5 <= found[word] <= len(cut) / 2] for words in cut]


def perplexity(documents: list[list[str]], k: int) -> float:
    import tomotopy

    model = tomotopy.LDAModel(k=k, alpha=0.1, eta=0.01, seed=0)
    for words in filter(None, documents):
        model.add_doc(words)
    model.train(300, workers=1)
    return model.perplexity


def encode(path: str, folder: str) -> None:
    """Only the vectors, in float32, in batches of similar length."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(folder, device="cpu")
    model.encode(pd.read_csv(path)["text"].tolist())


def main(path: str, library: str) -> None:
    documents = documents_of(path)
    if library == "tomotopy":
        # A model on each core, which is faster than tomotopy's own threads.
        with ProcessPoolExecutor(2) as pool:
            list(pool.map(partial(perplexity, documents), range(30, 1, -1)))
    else:
        from gensim.corpora import Dictionary
        from gensim.models import LdaModel

        words = Dictionary(documents)
        counts, began = [words.doc2bow(each) for each in documents], time.perf_counter()
        LdaModel(counts, 10, words, passes=10, random_state=0)
        print(f"gensim's fit alone: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    path, peer, *more = sys.argv[1:]
    encode(path, *more) if peer == "bert" else main(path, peer)
