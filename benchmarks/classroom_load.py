"""A class clicks through the pages of one server while another visitor runs a batch.

    python -m benchmarks.classroom_load [--students 20] [--seconds 90]

The server is our own, on loopback. Visitors speak Streamlit's protocol over a WebSocket, as a browser does, since
twenty browsers would leave the server no processor; a click lasts until the server has sent the whole page. Each
student pastes a tree with a word of their own, which must reach them and nobody else. The teacher has opened every page
once beforehand. The exit status is 1 if a target is missed.
"""

import re
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from statistics import median, quantiles
from threading import Event
from time import monotonic

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.process import Report
from pages import SAMPLE_DATA
from tests.browser.harness import PATIENCE, Server, serving

CLICK_SECONDS = 2
MEMORY_GB = 4
_PAUSE_SECONDS = (2, 8)
"""How long a student looks at a page."""
_BATCH_COPIES = 100
_PRIVATE_WORD = re.compile(rb"zq([a-j]+)qz", re.IGNORECASE)
_TREE = """1 _ paint VERB VBD Mood=Ind|Tense=Past|VerbForm=Fin 0 root _ _
2 _ {} PROPN NNP Number=Sing 1 nsubj _ _
3 _ boat NOUN NN Number=Sing 1 obj _ _
4 _ old ADJ JJ Degree=Pos 3 amod _ _
5 _ the DET DT Definite=Def|PronType=Art 3 det _ _
6 _ yesterday NOUN NN Number=Sing 1 obl _ _
"""


class Visitor:
    """One browser tab."""

    def __init__(self, socket: ClientConnection, number: int) -> None:
        self._socket = socket
        self._letters = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        self.word = f"Zq{self._letters}qz"
        self._page = ""
        self._widgets: dict[str, str] = {}
        self.received = b""
        self.seconds: list[float] = []
        self.faults: list[str] = []

    def open(self, page: str) -> None:
        """Change to a page; the start page is the empty string."""
        self._page = page
        self._run()

    def press(self, key: str) -> None:
        self._run(WidgetState(id=self._widgets[key], trigger_value=True))

    def type(self, key: str, text: str) -> None:
        self._run(WidgetState(id=self._widgets[key], string_value=text))

    def choose(self, key: str, label: str) -> None:
        """Click one option of a segmented control."""
        state = WidgetState(id=self._widgets[key])
        state.string_array_value.data.append(label)
        self._run(state)

    def expect(self, text: str) -> None:
        if text.encode() not in self.received:
            self.faults.append(f"the page /{self._page} lacks {text!r}")

    def _run(self, *changes: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.page_name = self._page
        request.rerun_script.widget_states.widgets.extend(changes)
        start, self.received = monotonic(), b""
        self._socket.send(request.SerializeToString())
        while True:
            data = self._socket.recv(timeout=PATIENCE, decode=False)
            self.received += data
            message = ForwardMsg.FromString(data)
            self._read(message)
            if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                break
        self.seconds.append(monotonic() - start)
        if {word.decode().lower() for word in _PRIVATE_WORD.findall(self.received)} - {self._letters}:
            self.faults.append(f"the page /{self._page} shows another visitor's word")

    def _read(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        if kind := element.WhichOneof("type"):
            if kind == "exception" or 'class="message error"' in element.html.body:
                self.faults.append(f"an error on /{self._page}: {element.exception.message or element.html.body}")
            if widget := getattr(getattr(element, kind), "id", ""):
                self._widgets[widget.split("-", 2)[-1]] = widget


def _connect(server: Server) -> ClientConnection:
    address = server.url.replace("http", "ws", 1) + "/_stcore/stream"
    return connect(address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None, ping_interval=None)


def _lesson(visitor: Visitor, random: Random, over: Event, pause: tuple[float, float]) -> None:
    """Go once through the pages, or as far as there is time."""

    def paste() -> None:
        visitor.type("paste", _TREE.format(visitor.word))
        visitor.expect(visitor.word)

    clicks = [
        lambda: visitor.open(""),
        lambda: visitor.choose("source", "Examples"),
        lambda: visitor.press("next"),
        lambda: visitor.choose("setting_order", random.choice(["Constraints", "N-grams", "Rules"])),
        lambda: visitor.open("why"),
        lambda: visitor.choose("source", "Paste"),
        paste,
        *(lambda page=page: visitor.open(page) for page in ("", "grammar", "classroom", "models")),
    ]
    for click in clicks:
        if over.wait(random.uniform(*pause)):
            return
        click()


def _student(server: Server, number: int, over: Event) -> Visitor:
    with _connect(server) as socket:
        visitor, random = Visitor(socket, number), Random(number)
        while not over.is_set():
            _lesson(visitor, random, over, _PAUSE_SECONDS)
    return visitor


def _batch_runner(server: Server, over: Event) -> tuple[Visitor, int]:
    """Keep a batch running until the class is over. Also says how many were finished."""
    finished = 0
    with _connect(server) as socket:
        visitor = Visitor(socket, 0)
        examples = (SAMPLE_DATA / "examples" / "en.conllu").read_text(encoding="utf-8")
        visitor.open("batch")
        visitor.choose("batch_source", "Paste")
        visitor.type("batch_paste", f"{_TREE.format(visitor.word)}\n" + f"{examples}\n" * _BATCH_COPIES)
        visitor.press("batch_read")
        visitor.expect("batch_cancel")
        while not over.wait(1):
            visitor.open("batch")
            if b"batch_cancel" not in visitor.received:
                visitor.expect(visitor.word)
                finished += 1
                visitor.press("batch_again")
    return visitor, finished


def _memory(server: Server) -> int:
    total, process = 0, psutil.Process(server.pid)
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total


def main() -> int:
    parser = ArgumentParser(description="A class on one server, beside a batch.")
    parser.add_argument("--students", type=int, choices=range(1, 101), default=20, metavar="1..100")
    parser.add_argument("--seconds", type=int, choices=range(20, 601), default=90, metavar="20..600")
    args = parser.parse_args()

    over, peak = Event(), 0
    with serving() as server, ThreadPoolExecutor(args.students + 1) as pool:
        with _connect(server) as socket:
            teacher = Visitor(socket, args.students + 1)
            _lesson(teacher, Random(0), over, (0, 0))
        try:
            batch = pool.submit(_batch_runner, server, over)
            running = [pool.submit(_student, server, number, over) for number in range(1, args.students + 1)]
            for _ in range(2 * args.seconds):
                over.wait(0.5)
                peak = max(peak, _memory(server))
        finally:
            over.set()
        students, (runner, batches) = [each.result() for each in running], batch.result()
        faults = [fault for visitor in (teacher, runner, *students) for fault in visitor.faults]
        faults += ["a traceback in the server's log"] * ("Traceback" in server.log.read_text())

    seconds = [each for student in students for each in student.seconds]
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"{args.students} students, {len(seconds)} clicks in {args.seconds} s; batches finished meanwhile: {batches}")
    print(f"a click: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    report = Report()
    report.under("95% of clicks", slow, CLICK_SECONDS, "s")
    report.under("peak memory of the server and its workers", peak / 1e9, MEMORY_GB, "GB")
    print(f"errors, or words of another visitor: {len(faults)}", *sorted(set(faults)), sep="\n  ")
    return int(report.missed or bool(faults))


if __name__ == "__main__":
    sys.exit(main())
