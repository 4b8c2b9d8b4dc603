"""Searching 588,442 Weibo titles as the Documents page does, beside pandas's `str.contains`."""

import time

from benchmarks import corpora
from topiclab.workspace.edits import named_topics
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.search import Search, find
from topiclab.workspace.settings import Settings
from topiclab.workspace.study import Study

QUERIES = ("地震", "高考 OR 考研", "美国 NOT 中国", "iphone", '"官方回应"')


def main() -> None:
    rows = corpora.table(corpora.parser(__doc__).parse_args().corpora, "zh_weibo_hotsearch")
    study = Study.of(sources_of(rows), Settings(method="lda", k=8))
    named = named_topics(study)
    for query in QUERIES:
        began = time.perf_counter()
        found = find(study, named, Search(query, least_certain=True))
        print(f"{query}: {len(found):,} in {time.perf_counter() - began:.2f} s")
    began = time.perf_counter()
    rows["text"].str.contains(QUERIES[0])
    print(f"pandas, {QUERIES[0]}: {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    main()
