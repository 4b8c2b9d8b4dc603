"""`topiclab`: start the dashboard."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def script() -> Path:
    """`app.py`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "dashboard" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def run(args: argparse.Namespace) -> None:
    from streamlit.web import cli

    # As flags, so that no STREAMLIT_ variable set for another app can open this one up.
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    if args.port is not None:
        flags.append(f"--server.port={args.port}")
    if args.no_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(script()), *flags], prog_name="topiclab")
