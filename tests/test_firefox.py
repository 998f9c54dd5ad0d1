"""The page's main paths in a stock Firefox, which Playwright cannot drive."""

import shutil
import socket

import pytest
from browsing import EXAMPLE, HAND
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

import tingpai

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="no Firefox on PATH")


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path / "gecko.log")
    driver = Marionette(
        bin=FIREFOX, port=port, headless=True, gecko_log=log, workspace=str(tmp_path)
    )
    driver.start_session()
    driver.set_window_rect(width=1280, height=2000)
    yield driver
    driver.cleanup()


def test_the_main_paths(firefox, server):
    def shown(selector, text=""):
        def found(_):
            every = firefox.find_elements(By.CSS_SELECTOR, selector)
            return next((it for it in every if it.is_displayed() and text in it.text), None)

        return Wait(firefox, 90, ignored_exceptions=errors.StaleElementException).until(
            found, message=selector
        )

    firefox.navigate(f"{server}?turn=14")
    shown("[name=hand]").send_keys(HAND[:-2])
    shown("#picker [value='1z']").click()
    shown("#results tr.best", f"{tingpai.analyze(HAND, turn=14).best.win:.2%}")
    shown("#advice tr.best", f"{round(tingpai.advise(HAND, turn=14).best.net):+,}")
    shown("#detail .chart")
    shown("#advice .rollout button").click()
    shown(".rolled .lead", "trials")

    shown("[data-view=review]").click()
    firefox.find_element(By.ID, "log").send_keys(str(EXAMPLE))
    shown("#seats button", "Seat 0").click()
    shown(".rounds button").click()
    shown("#report .viewer").send_keys(Keys.ARROW_RIGHT)
    shown("#report .viewer h2", "turn 1")
    firefox.refresh()
    shown("#report .viewer h2", "turn 1")

    shown("#practise").click()
    shown("#moves button, #problem .own-hand button").click()
    shown("#problem .why", "In the game")
    firefox.navigate(f"{server}?view=practice&seed=18")
    shown("#dealt button").click()
    shown("#feedback .lead", "You cut")
