"""`topiclab apply`: topics or labels for new documents, from a saved model."""

import argparse
import sys
from pathlib import Path

from topiclab.commands.common import progress_bar
from topiclab.errors import TopicLabError
from topiclab.text.read.settings import ReadSettings
from topiclab.workspace import store
from topiclab.workspace.atomic import replacing, write_csv
from topiclab.workspace.export.applying import MODEL_FILE, SavedTopics
from topiclab.workspace.inputs import sources_of
from topiclab.workspace.steps.classify import apply_classifier, holds_classifier


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="written by analyze or classify")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--out", type=Path, required=True, metavar="CSV")
    parser.add_argument(
        "--text-column", action="append", metavar="C", help="default: as before, or else guessed"
    )
    parser.add_argument("--date-column", metavar="C", help="default: guessed")
    parser.add_argument("--model", choices=["topics", "classifier"], help="if DIR holds both")


def run(args: argparse.Namespace) -> None:
    kind, sources = _kind(args.folder, args.model), sources_of(args.files)
    if args.out.is_dir():
        raise TopicLabError("{name} is a folder. Give --out a file name.", name=str(args.out))
    inputs = [*args.files, *args.folder.glob("*.npz")]
    if args.out.exists() and any(args.out.samefile(path) for path in inputs):
        raise TopicLabError(
            "The results would overwrite the input {name}. Write them somewhere else.",
            name=str(args.out),
        )
    read = ReadSettings().replace(text_columns=args.text_column or (), date_column=args.date_column)
    with progress_bar() as progress:
        if kind == "classifier":
            table, notes = apply_classifier(args.folder, sources, read, progress)
            write_csv(args.out, table)
        else:
            model = store.load(args.folder / MODEL_FILE, SavedTopics)
            documents, notes = model.assign(model.read_files(sources, read), progress)
            with replacing(args.out) as file:
                documents.write_csv(file)
    print(*notes, f"The results are in {args.out}.", sep="\n", file=sys.stderr)


def _kind(folder: Path, wanted: str | None) -> str:
    held = {"topics": (folder / MODEL_FILE).is_file(), "classifier": holds_classifier(folder)}
    found = [kind for kind, there in held.items() if there and wanted in (None, kind)]
    if not found:
        raise TopicLabError(
            "{folder} holds no saved model. Name the --out folder of topiclab analyze or topiclab"
            " classify first, and then the new file.",
            folder=str(folder),
        )
    if len(found) > 1:
        raise TopicLabError(
            "{folder} holds both topics and a classifier. Add --model topics or --model classifier.",
            folder=str(folder),
        )
    return found[0]
