"""The whole of BERT-LDA by the fast way, against only encoding every text with the same model."""

import resource
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.corpora import parser, table
from topiclab.models.bert import hub
from topiclab.models.bert.encoder import Encoder
from topiclab.models.bert.vectors import distinct_texts
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.project import Shelf
from topiclab.workspace.settings import Settings
from topiclab.workspace.steps.topics import BERT_MODEL, TOPICS
from topiclab.workspace.steps.vectors import texts_of
from topiclab.workspace.study import Study


def timed(study: Study) -> float:
    """Seconds to the final topics. Prints when each stage begins."""
    start, stages = time.perf_counter(), set()

    def progress(fraction: float, stage: str, partial: object = None) -> None:
        if stage not in stages:
            stages.add(stage)
            print(f"  {time.perf_counter() - start:6.1f} s  {stage}", flush=True)

    study.get(TOPICS, progress)
    return time.perf_counter() - start


def seconds_for_all(folder: Path, texts: list[str], sample: int) -> float:
    """From a random sample, scaled by tokens, and without the time to load the model."""
    encoder = Encoder(folder)
    chosen = [texts[i] for i in np.random.default_rng(1).permutation(len(texts))[:sample]]
    list(encoder.batches(chosen[:8]))
    start = time.perf_counter()
    list(encoder.batches(chosen))
    seconds = time.perf_counter() - start
    all_tokens, tokens = (sum(map(len, encoder.token_ids(each))) for each in (texts, chosen))
    return seconds * all_tokens / tokens


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--rows", type=int, default=155_724)
    options.add_argument("--clusters", type=int, default=5000)
    options.add_argument("--sample", type=int, default=Settings().bert.sample)
    options.add_argument("--baseline", type=int, default=2000, help="texts to extrapolate from")
    args = options.parse_args()

    folder = hub.fetch(hub.DEFAULT_ENCODERS["zh"])
    sources = sources_of(table(args.corpora, "zh_weibo_hotsearch", args.rows))
    bert = {"encode": "sample", "sample": args.sample, "clusters": args.clusters}
    with tempfile.TemporaryDirectory() as shelf:
        settings = Settings(method="bert-lda", k=30).replace(bert=bert)
        project = Shelf(Path(shelf)).create("Weibo", sources, settings)
        fast = timed(study := project.study())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
        model, topics = study.get(BERT_MODEL), study.get(TOPICS)
        again = timed(study.replace(k=20))
        texts, _ = distinct_texts(texts_of(study))
    full = seconds_for_all(folder, texts, args.baseline)
    print(
        f"{len(topics.rows)} of {args.rows} texts have a topic; {len(texts)} distinct,"
        f" {model.provenance.encoded} encoded, {model.clusters} clusters\n"
        f"file to topics, the fast way: {fast:.0f} s, peak {peak:.2f} GB\n"
        f"another K: {again:.1f} s\n"
        f"encoding every distinct text, extrapolated: {full:.0f} s, {full / fast:.1f} times as long"
    )


if __name__ == "__main__":
    main()
