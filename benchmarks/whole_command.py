"""`topiclab analyze` on zh_cnews_2k with no option set, beside scripts of jieba and a peer."""

import statistics
import tempfile
from pathlib import Path

from benchmarks import corpora, measure


def main() -> None:
    rows = corpora.table(corpora.parser(__doc__).parse_args().corpora, "zh_cnews_2k")
    with tempfile.TemporaryDirectory() as folder:
        rows.to_csv(file := Path(folder, "news.csv"), index=False)
        runs = [measure.topiclab("analyze", file, "--out", Path(folder, "out")) for _ in range(3)]
        seconds, peak = statistics.median_low(runs)
        print(f"TopicLab: {seconds:.1f} s, {peak:.2f} GB")
        for peer, work in (("tomotopy", "29 K, one seed"), ("gensim", "one 10-pass model")):
            seconds, _, status = measure.python("-m", "benchmarks.peer_script", file, peer)
            assert status == 0
            print(f"jieba and {peer}, {work}: {seconds:.1f} s")


if __name__ == "__main__":
    main()
