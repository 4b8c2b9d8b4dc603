"""The default `topiclab analyze` of 3,000 Chinese titles, beside only encoding them in float32."""

import tempfile
from pathlib import Path

import pandas as pd
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import corpora, measure
from topiclab.models.bert import hub

COMMAND = "import sys, topiclab.cli; sys.exit(topiclab.cli.main())"
WITHOUT_BFLOAT16 = "import topiclab.models.bert.encoder as e; e.has_bfloat16 = lambda: False; "


def main() -> None:
    rows = corpora.table(corpora.parser(__doc__).parse_args().corpora, "zh_thucnews_titles", 3000)
    encoder = hub.fetch(hub.DEFAULT_ENCODERS["zh"])
    with tempfile.TemporaryDirectory() as folder:
        rows.to_csv(file := Path(folder, "titles.csv"), index=False)
        plain, _, status = measure.python("-m", "benchmarks.peer_script", file, "bert", encoder)
        assert status == 0
        print(f"encoding alone: {plain:.0f} s")
        for way, first in (("as this processor can", ""), ("without bfloat16", WITHOUT_BFLOAT16)):
            out = Path(folder, way)
            seconds, peak, status = measure.python(
                "-c", first + COMMAND, "analyze", file, "--out", out
            )
            assert status == 0
            found = pd.read_csv(out / "documents.csv")
            nmi = normalized_mutual_info_score(found["label"], found["topic"].fillna(0))
            print(
                f"TopicLab, {way}: {seconds:.0f} s ({seconds / plain:.2f}), {peak:.2f} GB,"
                f" K = {found['topic'].nunique()}, NMI {nmi:.3f}"
            )


if __name__ == "__main__":
    main()
