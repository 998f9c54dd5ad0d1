"""The built site in Chromium: what a visit transfers, and how soon it answers."""

import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from statistics import median
from urllib.parse import parse_qsl

from browsing import CHROMIUM, HAND
from file_server import SITE, serving_files
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import report
from tingpai import replay
from tingpai._values.links import address

_ADVISE = """async (form) => {
    const { ask } = await import(document.querySelector("script[src]").src.replace("start", "api"));
    const start = performance.now();
    if ((await ask("advice", form)).error) throw new Error("no advice");
    return performance.now() - start;
}"""


def _seconds(page: Page, step: Callable[[], object], until: str) -> float:
    start = time.perf_counter()
    step()
    page.wait_for_selector(until, timeout=120_000)
    return time.perf_counter() - start


def _peak_megabytes(browser: Browser) -> float:
    """Of the largest process that draws a page, and runs its workers. Linux only."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    texts = [
        Path(f"/proc/{it['id']}/status").read_text() for it in found if it["type"] == "renderer"
    ]
    return max(int(it.split("VmHWM:")[1].split()[0]) for it in texts) / 1024


def site(options: Namespace) -> None:
    if not (SITE and options.logs):
        report("skipped: it needs --logs, and a built site in $TINGPAI_SITE")
        return
    logs = sorted(options.logs.iterdir())
    with serving_files(SITE) as (host, home), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        context = browser.new_context()
        for visit in ("first", "repeat"):
            page, host.sent = context.new_page(), 0
            opened = _seconds(page, lambda it=page: it.goto(f"{home}?hand={HAND}"), "#advice .best")
            report(f"{visit} visit: advice after {opened:.1f} s; {host.sent / 1e6:.1f} MB sent")
            page.wait_for_selector("#detail .chart")
            if visit == "first":
                page.close()
        positions = [it.position for it in replay.read(options.logs)][:3000:20]
        times = [page.evaluate(_ADVISE, dict(parse_qsl(address(it, {})[1:]))) for it in positions]
        report(
            f"advice, {len(times)} positions: median {median(times):.0f} ms, most {max(times):.0f}"
        )
        page.click("[data-view=review]")
        for log in logs[4:16:4]:
            page.set_input_files("#log", log)
            page.wait_for_selector(f"#file-name:text('{log.name}')")
            took = _seconds(page, page.locator("#seats button").first.click, "#report .viewer")
            report(f"one seat's review: {took:.1f} s; peak {_peak_megabytes(browser):.0f} MB")
