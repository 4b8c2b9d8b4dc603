"""`topiclab classify`: train and test classifiers, and save the selected one."""

import argparse
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from topiclab.commands.common import add_input_arguments, land, open_study, progress_bar, say
from topiclab.models.classify.results import Leaderboard
from topiclab.models.classify.settings import LENGTH_CAP, PADDINGS, ClassifySettings
from topiclab.report.classify.sentences import findings, model_title
from topiclab.workspace.export.saving import output_folder
from topiclab.workspace.steps.classify import CLASSIFICATION, FILE_NAMES, classification_files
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
    folder = output_folder(args.out, "classify", study, args.settings)
    folder.check(FILE_NAMES)
    reading = study.get(CORPUS).reading
    if reading.date_column and study.settings.classify.label_column == reading.date_column:
        study = study.replace(read={"date_column": ""})  # Years make good classes.
    say(*reading.notes)
    told: set[str] = set()

    def tell(standing: Leaderboard) -> None:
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
    tell(result.standing)
    land(folder, classification_files(study))
    say(*result.split.notes, *findings(result), f"The results are in {args.out}.")
