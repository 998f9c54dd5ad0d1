"""Driving the page in a browser."""

import os
import shutil

from playwright.sync_api import expect
from support import FIXTURES

import tingpai

HAND = "222567m34p33667s1z"
EXAMPLE = FIXTURES / "example-game.jsonl"
BROWSERS = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
PHONE = {"width": 375, "height": 740}
HONOURS = ["East", "South", "West", "North", "White dragon", "Green dragon", "Red dragon"]
expect.set_options(timeout=int(os.environ.get("PAGE_PATIENCE", 60_000)))


def aloud(name):
    rank, suit = name
    if suit == "z":
        return HONOURS[int(rank) - 1]
    return rank.replace("0", "red 5") + {"m": " man", "p": " pin", "s": " sou"}[suit]


def check_numbers(page, hand, **keywords):
    analysis = tingpai.analyze(hand, **keywords)
    expect(page.locator("#results .model")).to_contain_text(
        f"N = {analysis.model.N} unseen tiles, {analysis.model.draws} draws"
    )
    expect(page.locator("#results tr.best")).to_contain_text(f"{analysis.best.win:.2%}")
    rows = page.locator("#results tr[data-discard]")
    assert [row.get_attribute("data-discard") for row in rows.all()] == [
        c.discard for c in analysis.candidates
    ]
    for row, found in zip(rows.all()[:3], analysis.candidates, strict=False):
        figures = [str(found.K), f"{found.win:.2%}", f"{found.score:,.0f}"]
        assert [row.locator("td").nth(column).inner_text() for column in (2, 4, 5)] == figures


def fits(page):
    """Nothing lies beyond the window's edge, and no figure runs out of its cell."""
    return page.evaluate(
        """document.documentElement.scrollWidth <= innerWidth &&
        [...document.querySelectorAll("td, .ranked th")]
            .every(it => it.scrollWidth <= it.clientWidth + 1)"""
    )


def add(page, *names):
    for name in names:
        page.get_by_label(f"Add {aloud(name)}", exact=True).click()


def aim(page, field, way=None):
    page.locator(f"[data-field={field}] .target").click()
    if way:
        page.locator(f"[data-way={way}]").click()


def field(page, name):
    return page.locator(f"[name={name}]")


def routes_shown(page):
    return expect(page.locator("#detail h2 .t"))


def drop(page, *paths):
    """As the browser itself delivers files and folders from the desktop."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": data})


def check_stepping(page):
    """Of seat 0 of the example."""
    viewer, decisions = page.locator(".viewer:visible"), list(tingpai.replay.read(EXAMPLE))
    viewer.get_by_label("Round").select_option("1")
    viewer.get_by_label("Round").select_option("0")
    viewer.get_by_label("Next choice").click()
    while "turn 5" not in (heading := viewer.locator("h2").inner_text()) or "from" in heading:
        page.keyboard.press("ArrowRight")
    fifth = next(it for it in decisions if (it.seat, it.name) == (0, "E1-0:5"))

    def shown(selector):
        return [it.get_attribute("data-tile") for it in viewer.locator(selector).all()]

    assert sorted(shown(".own-hand > :not(.meld) .t")) == sorted(fifth.hand.tiles)
    assert shown(".slot.played .t") == [fifth.discarded]
    assert shown(".side.left .pond .t") == list(fifth.rivers[3])
    assert shown(".side.right .held .t:not(.back, .meld .t)") == []
    viewer.get_by_label("Show hidden hands").check()
    before = [it for it in decisions[: decisions.index(fifth)] if it.seat == 1][-1]
    held = [*shown(".side.right .held > :not(.meld) .t"), before.discarded]
    assert sorted(held) == sorted(before.hand.tiles)
    page.reload()
    expect(viewer.locator("h2")).to_have_text(heading)
    assert fits(page)
    return fifth
