"""The page's Practice view, in headless Chromium."""

import json

from browsing import (
    PHONE,
    aloud,
    fits,
)
from playwright.sync_api import expect
from support import ROOT

import tingpai


def test_push_or_fold(page, server):
    page.goto(f"{server}?view=practice&mode=defence&problem=0")
    stored = json.loads(
        (ROOT / "tingpai/_ways_in/page/push-or-fold.jsonl").read_text().splitlines()[0]
    )
    del stored["name"]
    worst = [it for it in tingpai.advise(**stored).actions if it.type == "discard"][-1]
    page.get_by_label(f"Discard {aloud(worst.discard)}").first.click()
    expect(page.locator("#problem tr.played")).to_contain_text(f"{worst.net:+,.0f}")
    expect(page.locator("#score")).to_contain_text("0 of 1")
    page.keyboard.press("Enter")
    expect(page.locator("#problem .judgement")).to_be_hidden()
    assert "problem=1" in page.url


def test_a_practice_turn(page, server):
    page.set_viewport_size(PHONE)
    page.goto(f"{server}?view=practice&seed=1")
    tiles = page.locator("#dealt button")
    expect(tiles).to_have_count(14)
    before = [tile.locator(".t").get_attribute("data-tile") for tile in tiles.all()]
    indicator = page.locator("#practice-table .t").first.get_attribute("data-tile")
    tiles.nth(4).dblclick(delay=80)
    best = tingpai.analyze(before, dora_indicators=indicator).best
    expect(page.locator("#feedback tr.best")).to_contain_text(f"{best.win:.2%}")
    expect(page.locator("#feedback tr.played")).to_have_attribute("data-discard", before[4])
    after = [tile.locator(".t").get_attribute("data-tile") for tile in tiles.all()]
    assert sorted([*after[:13], before[4]]) == sorted(before)
    assert fits(page)
    for tab in ("Analyze", "Practice", "Practice"):
        page.locator("#views").get_by_text(tab).click()
    expect(page.locator("#turn")).to_contain_text("Turn 2")


def test_practice_costs_every_discard_and_outlives_a_failure(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server}?view=practice&seed=18")
        expect(page.locator("#dealt button")).to_have_count(14)
        page.route("**/api/practice*", lambda route: route.abort(), times=1)
        page.get_by_label("Discard 1 man").first.click()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#feedback .cost")).to_contain_text("lowers the chance of a win")
