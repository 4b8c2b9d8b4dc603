"""`topiclab network`: the word network and its communities, written to a folder."""

import argparse
import sys
from pathlib import Path

from topiclab.commands.common import add_input_arguments, open_study, progress_bar
from topiclab.report.network.files import FILES
from topiclab.report.network.sentences import headline, method_note
from topiclab.workspace.atomic import write_bytes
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
    args.out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        network = study.get(NETWORK, progress)
    for name, make in FILES.items():
        write_bytes(args.out / name, make(network))
    print(headline(network), method_note(network), file=sys.stderr)
    print(f"The results are in {args.out}.", file=sys.stderr)
