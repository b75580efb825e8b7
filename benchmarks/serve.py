"""How long wb serve takes to answer a move: from the request to the whole answer, with the game saved.

    python benchmarks/serve.py [--games N] [--browser]

It plays games to the end, with a pencilmark before each digit. --browser presses the keys in Chromium
instead, and times each until the page has the new board. It fails if a 95th percentile is over the bar.
"""

import argparse
import contextlib
import http.client
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse

import workbench

BAR_MILLISECONDS = 30
KINDS = {
    "9x9": {"level": "expert"},
    "killer": {"variant": "killer"},
    "16x16": {"size": 16, "level": "beginner"},
}

TIMED_KEY = """([cell, key, shiftKey]) => new Promise(async (resolve) => {
    const { x, y, width } = document.querySelectorAll("[role=gridcell]")[cell].getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + width / 2, isPrimary: true, pointerId: 1 };
    document.querySelector(".cells").dispatchEvent(new PointerEvent("pointerdown", at));
    await new Promise((painted) => setTimeout(painted, 100));  // the selection is not part of the move
    const started = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(performance.now() - started);
    }).observe(document.querySelector(".picture"), { childList: true, subtree: true });
    dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
})"""


@contextlib.contextmanager
def server():
    command = [sys.executable, "-m", "workbench", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"WB_DATA_DIR": folder}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                yield process.stdout.readline().split()[-1]
            finally:
                process.terminate()


def moves_of(made):
    return [(cell, sign) for cell, sign in enumerate(made.solution) if made.puzzle.givens[cell] == "."]


def over_http(url, games):
    parts = urllib.parse.urlsplit(url)
    connection, token = http.client.HTTPConnection(parts.netloc), parts.query.removeprefix("token=")

    def ask(question, **arguments):
        connection.request("POST", f"/{token}/ask/{question}?tab=benchmark", json.dumps(arguments).encode())
        answer = json.load(connection.getresponse())
        return ask("wait", job=answer["job"]) if "job" in answer else answer

    for made in games:
        seat = {"game": ask("play.open", seat={}, sheets=[{"puzzle": str(made.puzzle)}])["game"]}
        for cell, sign in moves_of(made):
            for tool, own in (("pencil", True), ("place", False)):
                started = time.perf_counter()
                scene = ask(
                    "play.enter", seat=seat | {"own": own}, tool=tool, digit=int(sign, 36), cells=[cell]
                )
                yield 1000 * (time.perf_counter() - started)
        assert scene["isSolved"]
    connection.close()


def in_chromium(url, games):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for made in games:
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            page.goto(f"{url}#play?{urllib.parse.urlencode({'puzzle': str(made.puzzle)})}")
            page.wait_for_selector("[role=gridcell]")
            page.wait_for_timeout(3000)  # for the spare process to start
            for cell, sign in moves_of(made):
                yield page.evaluate(TIMED_KEY, [cell, sign, False])
                page.wait_for_timeout(100)
            page.wait_for_selector(".reply[data-tone=good]")
            page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, metavar="N", help="of each kind")
    parser.add_argument("--browser", action="store_true")
    arguments = parser.parse_args()
    games = {name: list(workbench.generate(arguments.games, seed=1, **kind)) for name, kind in KINDS.items()}
    slowest = 0
    print(f"{'ms':8}{'moves':>8}{'median':>8}{'p95':>8}{'worst':>8}")
    with server() as url:
        for name, made in games.items():
            times = list((in_chromium if arguments.browser else over_http)(url, made))
            p95 = statistics.quantiles(times, n=20)[-1]
            print(f"{name:8}{len(times):8}{statistics.median(times):8.1f}{p95:8.1f}{max(times):8.1f}")
            slowest = max(slowest, p95)
    sys.exit(slowest > BAR_MILLISECONDS)


if __name__ == "__main__":
    main()
