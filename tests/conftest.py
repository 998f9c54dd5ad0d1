import subprocess
import sys
from contextlib import contextmanager

import pytest
from browsing import CHROMIUM
from file_server import SITE, serving_files
from playwright.sync_api import sync_playwright


@contextmanager
def serving(**pipes):
    command = [sys.executable, "-m", "tingpai", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **pipes) as process:
        try:
            yield process, process.stdout.readline().split()[2]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server():
    """The address of a real `tingpai serve`; or of the site, if $TINGPAI_SITE names one."""
    with serving_files(SITE) if SITE else serving() as (_, address):
        yield address


@pytest.fixture
def own_server():
    """The process and address of a server that a test may fill or stop."""
    with serving(stderr=subprocess.PIPE) as found:
        yield found


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH or in $CHROMIUM")
    return playwright.chromium.launch(executable_path=CHROMIUM)


def is_fault(line):
    """The site cancels work by revoking a blob, which the browser then says that it cannot find."""
    return line.type == "error" and not line.location["url"].startswith("blob:")


@pytest.fixture
def page(browser, server):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: is_fault(line) and faults.append(line.text))
    page.on(
        "request",
        lambda it: it.url.startswith((server, "blob:", "data:", "file:")) or faults.append(it.url),
    )
    yield page
    page.close()
    assert faults == []
