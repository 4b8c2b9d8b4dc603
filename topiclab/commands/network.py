"""`topiclab network`: the word network and its communities, written to a folder."""

import argparse
from pathlib import Path

from topiclab.commands.common import add_input_arguments, land, open_study, progress_bar, say
from topiclab.report.network.files import FILES
from topiclab.report.network.sentences import headline, method_note
from topiclab.workspace.export.saving import output_folder
from topiclab.workspace.steps.network import NETWORK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--min-support",
        type=float,
        metavar="SHARE",
        help="of the documents; 0.01 gives the published method; default: suited to the corpus",
    )
    parser.add_argument(
        "--edges",
        choices=["auto", "sets", "association"],
        help="default: auto, which is sets unless they give no clear communities",
    )
    parser.add_argument("--restarts", type=int, help="runs of Louvain; default: 10")
    parser.add_argument("--seed", type=int, help="default: 0")


def run(args: argparse.Namespace) -> None:
    chosen = {"min_support": args.min_support, "edges": args.edges, "restarts": args.restarts}
    study = open_study(args, seed=args.seed, network=chosen)
    folder = output_folder(args.out, "network", study, args.settings)
    folder.check(FILES)
    with progress_bar() as progress:
        network = study.get(NETWORK, progress)
    land(folder, {name: make(network) for name, make in FILES.items()})
    say(headline(network), method_note(network), f"The results are in {args.out}.")
