"""`topiclab`: start the dashboard."""

import argparse
import locale
import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from streamlit import config, runtime
from streamlit.web import cli

from topiclab.errors import TopicLabError
from topiclab.translations import speaking, t
from topiclab.workspace import admission, classroom, server
from topiclab.workspace.atomic import write_bytes
from topiclab.workspace.home import home
from topiclab.workspace.jobs.starting import keep_a_spare
from topiclab.workspace.project import Shelf
from topiclab.workspace.server import ServerOptions
from topiclab.workspace.study import digest
from topiclab.workspace.warming import warm_up

SHORTEST_CODE = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="fit on this Dask cluster")
    shared = parser.add_argument_group("for a class")
    shared.add_argument(
        "--shared", action="store_true", help="serve several people, each with their own projects"
    )
    shared.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="where to listen; needs --shared"
    )
    code = shared.add_mutually_exclusive_group()
    code.add_argument("--class-code", metavar="CODE", help="default: made up once, and printed")
    code.add_argument("--no-class-code", action="store_true", help="let in whoever can connect")
    shared.add_argument(
        "--quota", type=int, metavar="MB", help="each visitor's disk space; default 500, 0 for any"
    )
    shared.add_argument(
        "--list-visitors", action="store_true", help="print each visitor's key and projects"
    )


def script() -> Path:
    """`app.py`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "dashboard" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def run(args: argparse.Namespace) -> None:
    if args.list_visitors:
        return _list_visitors()
    options = _options(args)
    server.use(options)
    # The same command again only shows the dashboard that it has already started.
    running = home() / "running" / digest((args.host, args.port, options))
    lock, port_file = FileLock(running.with_suffix(".lock")), running.with_suffix(".port")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return _announce(args, _port_in(port_file), again=True)
    try:
        port_file.unlink(missing_ok=True)
        if options.shared:  # Or a class's first clicks would each load the same dictionaries.
            warm_up()
        threading.Thread(target=_when_started, args=(args, port_file), daemon=True).start()
        _serve(args, options)
    finally:
        lock.release()


def _options(args: argparse.Namespace) -> ServerOptions:
    if not args.shared:
        classroom.check_private(args.host)
        if args.class_code is not None or args.quota is not None:
            raise TopicLabError("--class-code and --quota need --shared.")
    if args.class_code is not None and len(admission.bare(args.class_code)) < SHORTEST_CODE:
        raise TopicLabError("A class code needs at least {n} characters.", n=SHORTEST_CODE)
    options = ServerOptions(
        shared=args.shared,
        class_code="" if args.no_class_code else args.class_code,
        scheduler=args.scheduler or os.environ.get("TOPICLAB_SCHEDULER"),
    )
    return options if args.quota is None else options.replace(quota=args.quota)


def _serve(args: argparse.Namespace, options: ServerOptions) -> None:
    # As flags, so that no STREAMLIT_ variable set for another app can open this one up.
    flags = [f"--server.address={args.host}", "--browser.gatherUsageStats=false"]
    # Given an address, Streamlit does not ask an outside service for this machine's public one.
    flags.append(f"--browser.serverAddress={args.host}")
    flags += ["--server.headless=true", "--logger.hideWelcomeMessage=true"]
    flags.append("--logger.level=warning")
    hosts = ["*"] if options.shared else ["localhost", "127.0.0.1", args.host]
    flags += [f"--server.allowedHosts={host}" for host in hosts]
    if options.shared:
        flags.append("--client.showErrorDetails=none")
        flags.append(f"--server.maxUploadSize={min(options.quota or 500, 500)}")
    if args.port is not None:
        flags.append(f"--server.port={args.port}")
    cli.main(["run", str(script()), *flags], prog_name="topiclab")


def _when_started(args: argparse.Namespace, port_file: Path) -> None:
    """Streamlit makes its runtime once it has found a port and listens on it."""
    while not runtime.exists():
        time.sleep(0.05)
    port = config.get_option("server.port")
    write_bytes(port_file, str(port).encode())
    _announce(args, port)
    keep_a_spare()


def _port_in(port_file: Path) -> int:
    """Waits a minute for a dashboard that is still starting, as after a double click."""
    for _ in range(600):
        with suppress(FileNotFoundError):
            return int(port_file.read_bytes())
        time.sleep(0.1)
    raise TopicLabError(
        "Another TopicLab is starting, but does not answer. Close it and try again."
    )


def _announce(args: argparse.Namespace, port: int, again: bool = False) -> None:
    urls = [f"http://{host}:{port}" for host in _reachable_at(args.host)]
    with speaking(_language()):
        if again:
            lines = [t("TopicLab is already running at {url}", url="  ".join(urls))]
        else:
            lines = [t("TopicLab is running at {url}", url="  ".join(urls))]
        if args.shared and admission.class_code():
            lines.append(t("Class code: {code}", code=admission.class_code()))
        if not again:
            lines.append(t("Keep this window open. To stop TopicLab, press Ctrl+C."))
    print("\n".join(lines), flush=True)
    if not args.no_browser and not args.shared:
        webbrowser.open(urls[0])


def _reachable_at(host: str) -> list[str]:
    """As written in a URL. For every interface, this computer's addresses on its networks."""
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    addresses = [each for found in psutil.net_if_addrs().values() for each in found]
    own = [each.address for each in addresses if each.family == socket.AF_INET]
    return [each for each in own if not each.startswith(("127.", "169.254."))] or ["127.0.0.1"]


def _language() -> str:
    """Windows names its locale "Chinese (Simplified)_China"."""
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def _list_visitors() -> None:
    for folder in classroom.visitors():
        names = []
        for project in Shelf(folder).projects():
            with suppress(TopicLabError):
                names.append(repr(project.record.name))  # A name may hold a terminal's escapes.
        megabytes = classroom.used_bytes(folder) / classroom.MB
        print(f"{admission.visitor_key(folder)}  {megabytes:5.0f} MB  {', '.join(names)}")
