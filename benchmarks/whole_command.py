"""`topiclab analyze` on zh_cnews_2k for K of 2 to 30, beside scripts of jieba and a peer."""

import statistics
import tempfile
from pathlib import Path

from benchmarks import corpora, measure


def main() -> None:
    rows = corpora.table(corpora.parser(__doc__).parse_args().corpora, "zh_cnews_2k")
    with tempfile.TemporaryDirectory() as folder:
        rows.to_csv(file := Path(folder, "news.csv"), index=False)
        for repeats in (1, 3):
            command = ("analyze", file, "--out", Path(folder, "out"), "--k-range", "2:30")
            runs = [measure.topiclab(*command, "--repeats", repeats) for _ in range(3)]
            seconds, peak = statistics.median_low(runs)
            print(f"TopicLab, {repeats} seed(s) a K: {seconds:.1f} s, {peak:.2f} GB")
        for peer, work in (("tomotopy", "29 K, one seed"), ("gensim", "one 10-pass model")):
            seconds, _, status = measure.python("-m", "benchmarks.peer_script", file, peer)
            assert status == 0
            print(f"jieba and {peer}, {work}: {seconds:.1f} s")


if __name__ == "__main__":
    main()
