"""`topiclab classify`: train and test classifiers, and save the selected one."""

import argparse
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from topiclab.commands.common import add_input_arguments, open_study, progress_bar
from topiclab.errors import TopicLabError
from topiclab.models.classify.results import Standing
from topiclab.models.classify.settings import LENGTH_CAP, PADDINGS, ClassifySettings
from topiclab.report.classify.sentences import FILES, findings, model_title
from topiclab.workspace.steps.classify import CLASSIFICATION, write_classification
from topiclab.workspace.steps.text import CORPUS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--label-column", metavar="C", help="default: guessed")
    parser.add_argument(
        "--models",
        choices=["baseline", "default", "paper"],
        help="baseline: TF-IDF alone, in seconds; default: also the padded BiLSTM; "
        "paper: also an RNN, a BiLSTM and a BiLSTM with attention",
    )
    parser.add_argument("--padding", choices=PADDINGS, help="default: lda")
    parser.add_argument(
        "--length", type=int, help=f"words read from a text; default: by the texts, to {LENGTH_CAP}"
    )
    parser.add_argument("--topics", type=int, help="K of the LDA model that pads; default: 20")
    parser.add_argument("--epochs", type=int, help="at most; default: 6, or more for few texts")
    parser.add_argument("--device", choices=["auto", "cpu"], help="default: a GPU if there is one")
    parser.add_argument(
        "--skip-small-classes",
        action="store_true",
        default=None,
        help="leave out classes with too few examples",
    )
    parser.add_argument("--seed", type=int, help="default: 0")


def run(args: argparse.Namespace) -> None:
    given = {name: getattr(args, name, None) for name in ClassifySettings.model_fields}
    study = open_study(args, seed=args.seed, classify=given)
    for output in (args.out / name for name in (*FILES, "metrics.json")):
        if output.exists() and any(map(output.samefile, args.files)):
            raise TopicLabError(
                "The results would overwrite the input {name}. Write them somewhere else.",
                name=str(output),
            )
    reading = study.get(CORPUS).reading
    if reading.date_column and study.settings.classify.label_column == reading.date_column:
        study = study.replace(read={"date_column": ""})  # Years make good classes.
    for note in reading.notes:
        print(note, file=sys.stderr)
    args.out.mkdir(parents=True, exist_ok=True)
    told: set[str] = set()

    def tell(standing: Standing) -> None:
        for name, score in standing.scores.items():
            if name not in told:
                told.add(name)
                accuracy, f1 = score.test["accuracy"].value, score.test["f1"].value
                line = f"{model_title(name)}: test accuracy {accuracy:.3f}, F1 {f1:.3f}"
                tqdm.write(line, file=sys.stderr)

    with progress_bar() as bar:

        def progress(fraction: float, stage: str, partial: Any = None) -> None:
            if partial is not None:
                tell(partial)
            bar(fraction, stage)

        result = study.get(CLASSIFICATION, progress)
    write_classification(study, args.out)
    tell(result.standing)
    for line in (*result.split.notes, *findings(result), f"The results are in {args.out}."):
        print(line, file=sys.stderr)
