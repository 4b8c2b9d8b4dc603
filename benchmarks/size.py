"""Time and peak memory of the whole `topiclab analyze` on the largest corpora, and on a tenth."""

import json
import tempfile
from pathlib import Path

from benchmarks import corpora, measure

CASES = {"zh_weibo_hotsearch": (), "en_20newsgroups": ("--k-range", "10:200:10")}


def main() -> None:
    options = corpora.parser(__doc__)
    options.add_argument("names", nargs="*", default=list(CASES))
    args = options.parse_args()
    for name in args.names:
        table = corpora.table(args.corpora, name)
        for rows in (table.sample(frac=0.1, random_state=0), table):
            with tempfile.TemporaryDirectory() as folder:
                rows.to_csv(file := Path(folder, "corpus.csv"), index=False)
                seconds, peak = measure.topiclab("analyze", file, "--out", folder, *CASES[name])
                found = json.loads(Path(folder, "summary.json").read_bytes())
            print(
                f"{name}: {found['modelled']:,} of {len(rows):,} rows modelled, K = {found['k']}"
                f" ({found['verdict']}), {seconds:.0f} s, {peak:.2f} GB"
            )


if __name__ == "__main__":
    main()
