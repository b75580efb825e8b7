"""A real server on a free port of the loopback, and Chromium to look at it."""

import contextlib
import http.client
import json
import os
import shutil
import subprocess
import time
import urllib.parse
from pathlib import Path

import pytest

from workbench.game.saves import Saves

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
FIREFOX = os.environ.get("WB_TEST_FIREFOX")
PATIENCE_MILLISECONDS = 180_000  # a first run compiles


ENDLESS = """
import pathlib, time

def endless(position):
    if str(position).startswith("..9...6.1"):
        print("a plug-in may print", flush=True)
        while True:
            with (pathlib.Path(__file__).parent / "beats").open("a") as file:
                file.write(".")
            time.sleep(0.02)
    return []
"""


class Server:
    def __init__(self, spawn, folder, *arguments):
        self.folder, self.tabs = folder, {"test"}  # and those that pages have had
        environment = os.environ | {"WB_DATA_DIR": str(folder), "LC_ALL": "C.UTF-8"}
        self.process = spawn("serve", "--no-browser", "--port", 0, *arguments, env=environment)
        self.url = self.process.stdout.readline().split()[-1]
        parts = urllib.parse.urlsplit(self.url)
        self.port, self.token = parts.port, parts.query.removeprefix("token=")

    def request(self, path, body=None, **headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def post(self, question, tab="test", **arguments):
        body = arguments["content"] if question == "read" else json.dumps(arguments)
        return json.loads(self.request(f"/{self.token}/ask/{question}?tab={tab}", body).text)

    def ask(self, question, tab="test", **arguments):
        answer = self.post(question, tab, **arguments)
        while "job" in answer:
            answer = self.post("wait", tab, job=answer["job"])
        return answer

    def close(self):
        self.process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self.process.communicate(timeout=30)[1]


@pytest.fixture(scope="session")
def server(spawn, tmp_path_factory):
    with contextlib.closing(Server(spawn, tmp_path_factory.mktemp("data"))) as started:
        yield started


@pytest.fixture
def serve(spawn, tmp_path):
    """Start more servers. They share the test's data folder."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(
            contextlib.closing(Server(spawn, tmp_path / "data", *arguments))
        )


class Endless:
    """A ladder whose first technique never ends on one puzzle, and writes to a file while it runs."""

    def __init__(self, folder):
        (plugin := folder / "endless.py").write_text(ENDLESS)
        (ladder := folder / "ladder.toml").write_text('techniques = ["endless", "hidden-single"]')
        self.arguments, self.beats = ("--plugin", plugin, "--ladder", ladder), folder / "beats"

    def wait_for_its_start(self):
        deadline = time.monotonic() + PATIENCE_MILLISECONDS / 1000
        while not self.beats.exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def wait_for_its_end(self):
        size, deadline = -1, time.monotonic() + PATIENCE_MILLISECONDS / 1000
        while size != (size := self.beats.stat().st_size):
            assert time.monotonic() < deadline
            time.sleep(0.5)
        self.beats.unlink()


@pytest.fixture
def endless(tmp_path):
    return Endless(tmp_path)


class Visitor:
    """A user at a page."""

    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))

    @property
    def fields(self):
        """Those of the address."""
        return dict(urllib.parse.parse_qsl(self.page.evaluate("location.hash").partition("?")[2]))

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    def rest(self):
        """Wait until the page has the answers to all that it has asked."""
        self.page.locator("main[aria-busy=false]").wait_for(state="attached")

    def paste(self, text):
        self.page.evaluate(
            """text => dispatchEvent(Object.assign(new Event("paste"), {
                clipboardData: {getData: () => text, files: []},
            }))""",
            text,
        )

    def has_in_sight(self, *parts):
        """Each label of a button, or locator, is wholly on the screen, and nothing covers its middle."""
        for part in parts:
            (locator := self.button(part) if isinstance(part, str) else part).wait_for()
            assert locator.evaluate("""part => {
                const {top, bottom, left, right} = part.getBoundingClientRect();
                const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
                return !scrollY && top >= 0 && bottom <= innerHeight + 0.5 && part.contains(seen);
            }"""), part

    def cell(self, name):
        return self.page.locator(f"[role=gridcell][aria-label^='{name}']")

    def press(self, label):
        self.button(label).click()

    def tap(self, part):
        """Firefox cannot be sent a touch, so it gets a click, at the edge where no candidate is."""
        if FIREFOX:
            part.wait_for()
            box = part.bounding_box()
            self.page.mouse.click(box["x"] + 2, box["y"] + box["height"] * 0.34)
        else:
            part.tap()

    def needs_chromium(self):
        if FIREFOX:
            pytest.skip("the driver of Firefox makes no double click, and reports no download")

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click_candidate(self, name, digit, **options):
        side = self.cell(name).bounding_box()["width"]
        row, column = divmod(digit - 1, 3)
        self.cell(name).click(
            position={"x": side * (column + 0.5) / 3, "y": side * (row + 0.5) / 3}, **options
        )

    def middle(self, names):
        """That of a cell, of the edge between two, or of the corner between four."""
        self.rest()  # an answer may move the board
        boxes = [self.cell(name).bounding_box() for name in names.split()]
        return [sum(b[axis] + b["width"] / 2 for b in boxes) / len(boxes) for axis in "xy"]

    def drag(self, names):
        first, *rest = map(self.middle, names.split())
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def is_told(self, verdict):
        """Wait for the heading of Study's verdict. The advice under it may have the same words."""
        self.page.locator(".verdict:not(.stale) strong").get_by_text(verdict, exact=True).wait_for()

    def reads(self, label):
        """What a screen reader says of a cell."""
        self.page.locator(f"[role=gridcell][aria-label='{label}']").wait_for(state="attached")

    def drop(self, content):
        script = """bytes => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], "file"));
            return dropped;
        }"""
        self.page.dispatch_event(
            "main", "drop", {"dataTransfer": self.page.evaluate_handle(script, list(content))}
        )

    def audit(self):
        """Nothing sticks out at the side, and axe finds nothing serious."""
        self.page.locator(".verdict.stale").wait_for(state="hidden")  # it is dimmed until the next comes
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]


@pytest.fixture
def shared_saves(server):
    """The saved games of the shared server, emptied."""
    for tab in server.tabs:  # this waits for what a page has left under way, and puts its game aside
        server.ask("play.open", tab, sheets=[{"puzzle": "1234341221434..."}])
    shutil.rmtree(folder := server.folder / "games", ignore_errors=True)
    return Saves(folder)


@pytest.fixture
def visit(browser, server, serve, shared_saves):
    """Open a page. At the end there must have been no error, and no request to anywhere else.

    It takes `serve` so that the pages close before their servers do.
    """
    if not AXE.exists():
        pytest.skip("needs axe-core from npm install")
    pytest.importorskip("playwright.sync_api").expect.set_options(timeout=PATIENCE_MILLISECONDS)
    visitors = []

    def open_page(view="", *, url=server.url, phone=None, tab="test", locale="en-GB", **fields):
        looks = {"viewport": {"width": 1400, "height": 900}}
        if phone:
            looks = {
                "viewport": {"width": phone[0], "height": phone[1]},
                "has_touch": True,
                "color_scheme": "dark",
            }
        visitors.append(visitor := Visitor(browser.new_context(locale=locale, **looks).new_page()))
        server.tabs.add(tab)
        # A tab that has been seen before saves starting a process.
        visitor.page.add_init_script(f"if (location.host) sessionStorage.tab = '\"{tab}\"'")
        visitor.page.goto(url + (f"#{view}?{urllib.parse.urlencode(fields)}" if view else ""))
        return visitor

    yield open_page
    for visitor in visitors:
        if not visitor.page.is_closed():  # or it would save its game once more, in the next test's time
            visitor.page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
        visitor.page.context.close()
        assert not visitor.errors
        assert all(url.startswith(("http://127.0.0.1:", "blob:", "data:")) for url in visitor.requests)
