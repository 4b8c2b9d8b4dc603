"""Twenty visitors at once on a shared server on loopback: errors, crossed data, and latency.

Visitors speak Streamlit's protocol directly, since twenty browsers would measure the browsers.
Each pastes and analyses a text of their own, runs a sample, and reads the pages.
"""

import argparse
import random
import tempfile
import time
import urllib.request
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from tests.browser.dashboard import Server
from tests.planted import themed_table


class Visitor:
    def __init__(self, server: Server, seconds: dict[str, list[float]]) -> None:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url) as reply:
            cookies = [each.split(";")[0] for each in reply.headers.get_all("Set-Cookie")]
        self.socket = connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream",
            origin=server.url,
            additional_headers={"Cookie": "; ".join(cookies)},
            proxy=None,
            max_size=None,
            ping_interval=None,
            open_timeout=120,
        ).__enter__()
        self.seconds, self.widgets, self.heard, self.page = seconds, {}, b"", b""

    def draw(self, page: str, *widgets: WidgetState, kind: str = "") -> bytes:
        request, began, self.page = BackMsg(), time.perf_counter(), b""
        request.rerun_script.page_name = page
        request.rerun_script.widget_states.widgets.extend(widgets)
        self.socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(data := self.socket.recv(300))
            self.page += data
            element = reply.delta.new_element
            failed = element.HasField("alert") and element.alert.format == element.alert.ERROR
            assert not failed and not element.HasField("exception"), element
            for widget in (element.button, element.text_area):
                self.widgets[widget.label] = widget.id
            if reply.HasField("script_finished") and not reply.script_finished:
                self.seconds[kind or page].append(time.perf_counter() - began)
                self.heard += self.page
                return self.page

    def click(self, page: str, label: str, *others: WidgetState) -> None:
        button = WidgetState(id=self.widgets[label], trigger_value=True)
        self.draw(page, button, *others, kind=label)

    def wait_for_k(self, kind: str) -> None:
        began = time.perf_counter()
        while b"Cancel" in self.page or b"Overall score" not in self.page:
            time.sleep(2)
            self.draw("number_of_topics", kind="progress")
        self.seconds[kind].append(time.perf_counter() - began)


def word(number: int) -> str:
    return f"secret{chr(97 + number // 26)}{chr(97 + number % 26)}x"


def visit(server: Server, number: int, seconds: dict[str, list[float]]) -> bytes:
    visitor, chance = Visitor(server, seconds), random.Random(number)
    rows = themed_table(seed=number)
    texts = rows["text"].where(rows["label"] != "food", rows["text"] + f" {word(number)}" * 3)
    visitor.draw("", kind="first visit")
    pasted = WidgetState(id=visitor.widgets["One document a line"], string_value="\n".join(texts))
    visitor.click("", "Read the text", pasted)
    visitor.draw("number_of_topics", kind="progress")
    visitor.click("number_of_topics", "Find the number of topics")
    visitor.wait_for_k("wait for own text")
    assert word(number).encode() in visitor.draw("topics")
    visitor.draw("", kind="home")
    visitor.click("", "Chinese reviews")
    visitor.wait_for_k("wait for the sample")
    for page in ("corpus", "number_of_topics", "topics") * 3:
        time.sleep(chance.uniform(2, 8))
        visitor.draw(page)
    visitor.socket.close()
    return visitor.heard


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--visitors", type=int, default=20)
    count, seconds = options.parse_args().visitors, defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), "--shared", "--no-class-code") as server,
    ):
        with ThreadPoolExecutor(count) as pool:
            heard = list(pool.map(lambda number: visit(server, number, seconds), range(count)))
        fitted = len(list(Path(home).glob("visitors/*/*/results/fits")))
    for number, data in enumerate(heard):
        assert [n for n in range(count) if word(n).encode() in data] == [number], "data crossed"
    print(f"{count} visitors, no errors, nothing crossed; the sample was fitted {fitted - count}x")
    requests = [each for kind in seconds if not kind.startswith("wait") for each in seconds[kind]]
    for kind, values in {**seconds, "all requests": requests}.items():
        median, high = np.percentile(values, [50, 95])
        print(f"{kind:28} n={len(values):<4} median {median:6.2f} s   95% {high:6.2f} s")


if __name__ == "__main__":
    main()
