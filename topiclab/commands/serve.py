"""`topiclab`: start the dashboard."""

import argparse
import os
from pathlib import Path

from topiclab.workspace.classroom import check_private


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--shared", action="store_true", help="serve several people, each with their own projects"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="where to listen; needs --shared"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run sweeps on this Dask cluster")


def script() -> Path:
    """`app.py`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "dashboard" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def run(args: argparse.Namespace) -> None:
    from streamlit.web import cli

    if not args.shared:
        check_private(args.host)
    # Pages and jobs learn of these through the environment.
    os.environ["TOPICLAB_SHARED"] = str(int(args.shared))
    if args.scheduler:
        os.environ["TOPICLAB_SCHEDULER"] = args.scheduler

    # As flags, so that no STREAMLIT_ variable set for another app can open this one up.
    flags = [f"--server.address={args.host}", "--browser.gatherUsageStats=false"]
    # Given an address, Streamlit does not ask an outside service for this machine's public one.
    flags.append(f"--browser.serverAddress={args.host}")
    if args.shared:
        flags += ["--server.allowedHosts=*", "--client.showErrorDetails=none"]
    if args.port is not None:
        flags.append(f"--server.port={args.port}")
    if args.no_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(script()), *flags], prog_name="topiclab")
