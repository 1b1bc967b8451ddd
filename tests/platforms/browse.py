"""Plays an exported game in headless Chromium, and prints its console.

    browse.py FOLDER LAST_LINE [SCREENSHOT]

It ends at the first line that has LAST_LINE in it, and fails on any error or warning.
"""

import shutil
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Page, sync_playwright  # type: ignore[import-not-found]

SECONDS = 900
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"]
# Chromium says this of itself when it draws with no GPU.
SOFTWARE_RENDERING = "GPU stall due to ReadPixels"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def play(page: Page, address: str, last_line: str, screenshot: str | None) -> None:
    lines: list[str] = []
    faults: list[str] = []

    def hear(kind: str, text: str) -> None:
        if SOFTWARE_RENDERING not in text:
            print(text, flush=True)
            (faults if kind in ("error", "warning") else lines).append(text)

    page.on("console", lambda message: hear(message.type, message.text))
    page.on("pageerror", lambda error: hear("error", str(error)))
    page.on("crash", lambda _: hear("error", "the page crashed"))
    page.set_default_timeout(SECONDS * 1000)
    page.goto(address)
    deadline = time.monotonic() + SECONDS
    while not faults and not any(last_line in line for line in lines):
        if time.monotonic() > deadline:
            sys.exit(f"error: no line had '{last_line}' within {SECONDS} s")
        page.wait_for_timeout(100)
    if screenshot:
        page.screenshot(path=screenshot)
    if faults:
        sys.exit(f"error: the console is not clean: {faults[0]}")


def main(folder: str, last_line: str, screenshot: str | None = None) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 800, "height": 450})
        play(page, f"http://127.0.0.1:{server.server_port}/", last_line, screenshot)


if __name__ == "__main__":
    main(*sys.argv[1:])
