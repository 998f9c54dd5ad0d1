"""The served page and the saved ones, in headless Chromium."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import FIXTURES, names_of, run

import tingpai

HAND = "222567m34p33667s1z"
EXAMPLE = FIXTURES / "example-game.jsonl"
BROWSERS = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
PHONE = {"width": 375, "height": 740}
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH or in $CHROMIUM")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, server):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on(
        "request", lambda it: it.url.startswith((server, "data:", "file:")) or faults.append(it.url)
    )
    yield page
    page.close()
    assert faults == []


def check_numbers(page, hand, **keywords):
    analysis = tingpai.analyze(hand, **keywords)
    expect(page.locator("#results .model")).to_contain_text(
        f"N = {analysis.model.N}, {analysis.model.draws} draws"
    )
    rows = page.locator("#results tr[data-discard]")
    assert [row.get_attribute("data-discard") for row in rows.all()] == [
        c.discard for c in analysis.candidates
    ]
    for row, found in zip(rows.all()[:3], analysis.candidates, strict=False):
        figures = [str(found.K), f"{found.win:.2%}", f"{found.score:,.0f}"]
        assert [row.locator("td").nth(column).inner_text() for column in (2, 4, 5)] == figures


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_clicking_a_hand(page, server):
    page.goto(server)
    for name in names_of(HAND):
        page.get_by_label(f"Add {name}").click()
    check_numbers(page, HAND)
    page.get_by_label("Other tiles").check()
    page.get_by_label("Add 2m").click()
    check_numbers(page, HAND, visible="2m")
    expect(page.get_by_label("Add 2m")).to_be_disabled()
    page.get_by_label("Add 2m").click(force=True)
    expect(page.locator("[name=visible]")).to_have_value("2m")
    page.go_back()
    check_numbers(page, HAND)


def test_pasting_a_hand_and_its_errors(page, server):
    page.goto(server)
    field = page.locator("[name=hand]")
    field.fill("二二二五六七③④33667東<b>")
    field.press("Enter")
    expect(page.locator("[data-field=hand] .error")).to_contain_text("<b>")
    expect(field).to_have_value("二二二五六七③④33667東<b>")
    field.fill("二二二五六七③④33667東")
    field.press("Enter")
    check_numbers(page, HAND)
    page.reload()
    check_numbers(page, HAND)


def test_a_meld_by_keyboard(page, server):
    page.goto(f"{server}?hand=567m34p33667s1z")
    expect(page.locator("#results")).to_be_visible()
    page.get_by_role("radio", name="Melds").focus()
    page.keyboard.press("Space")
    page.keyboard.press("Shift+Tab")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[name=melds]")).to_have_value("[222z]")
    check_numbers(page, "567m34p33667s1z", melds="222z")


def test_routes_steps_and_comparison(page, server):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server}?hand={HAND}&draws=8")
    expect(page.locator("#detail .chart")).to_contain_text("Fixed-K baseline")
    assert fits(page)
    page.get_by_label("Compare 1z").check()
    page.get_by_label("Compare 7s").check()
    expect(page.locator("#detail")).to_contain_text(
        f"{tingpai.compare(HAND, '1z', '7s', draws=8).win:+.2%}"
    )
    page.get_by_label("Routes after 6s").press("Enter")
    page.get_by_label("Draw 2p").click()
    check_numbers(page, "222567m34p3367s1z+2p", river="6s", draws=7)


def test_a_stale_answer_never_shows(page, server):
    held = []
    page.route(
        "**/api/odds",
        lambda route: held.append(route) if HAND in route.request.post_data else route.continue_(),
    )
    with page.expect_request("**/api/odds"):
        page.goto(f"{server}?hand={HAND}")
    expect(page.locator("#results tr[data-discard]")).to_have_count(10)  # counts come at once
    page.locator("[name=hand]").fill("222567m345p33667s")
    page.locator("[name=hand]").press("Enter")
    check_numbers(page, "222567m345p33667s")
    held[0].fulfill(body='{"html": "stale"}')
    expect(page.locator("#detail .chart")).to_be_visible()
    check_numbers(page, "222567m345p33667s")


def test_reviewing_a_dropped_replay(page, server):
    page.goto(server)
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "game"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        EXAMPLE.read_text(),
    )
    page.get_by_role("button", name="Seat 0").click()
    expect(page.locator("#progress")).to_be_visible()
    page.locator("summary", has_text="E1-0:5").click()
    page.get_by_role("link", name="Open in the analyzer").click()
    decision = next(d for d in tingpai.replay.read(EXAMPLE) if (d.seat, d.name) == (0, "E1-0:5"))
    search = {"effort": "normal"} if "effort" in page.url else {"detours": 1}
    check_numbers(page, decision.position, objective="score", **search)


def test_choosing_a_game_of_an_upload(page, server):
    page.goto(f"{server}?view=review")
    page.get_by_label("Replay file").set_input_files(FIXTURES / "inputs" / "two-games.mjson")
    page.get_by_role("button", name="#2").click()
    page.get_by_role("button", name="Seat 2: Me").click()
    expect(page.locator("#report h2").first).to_contain_text("Seat 2 (Me)")


def test_a_practice_turn(page, server):
    page.set_viewport_size(PHONE)
    page.goto(f"{server}?view=practice&seed=1")
    tiles = page.locator("#dealt button")
    expect(tiles).to_have_count(14)
    before = [tile.get_attribute("aria-label")[-2:] for tile in tiles.all()]
    indicator = page.locator("#practice-table .t").first.get_attribute("aria-label")
    tiles.nth(4).click()
    expect(page.locator("#turn")).to_contain_text("Turn 2")
    after = [tile.get_attribute("aria-label")[-2:] for tile in tiles.all()]
    assert sorted([*after[:13], before[4]]) == sorted(before)
    best = tingpai.analyze(before, dora_indicators=indicator).best
    expect(page.locator("#feedback tr.best")).to_contain_text(f"{best.win:.2%}")
    expect(page.locator("#feedback tr.played")).to_have_attribute("data-discard", before[4])
    assert fits(page)


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "wide"])
def test_saved_pages(page, tmp_path, size):
    page.set_viewport_size(size)
    assert (
        run("review", EXAMPLE, "--seat", 0, "--effort", "quick", "--html", tmp_path / "r.html")[0]
        == 0
    )
    page.goto((tmp_path / "r.html").as_uri())
    page.locator(".worst a").first.click()
    expect(page.locator("details[open] tr.played")).to_be_visible()
    assert page.locator("details[open] .river .t").count() > 0
    assert fits(page)
    assert run(HAND, "--html", tmp_path / "a.html")[0] == 0
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator("tr.best")).to_contain_text(f"{tingpai.analyze(HAND).best.win:.2%}")
    assert fits(page)


def test_results_show_as_tiles_in_a_notebook(page):
    search = {"strategy": "direct"}
    for result in (
        tingpai.analyze(HAND, **search),
        tingpai.ukeire(HAND),
        tingpai.explain(HAND, **search),
        tingpai.compare(HAND, "1z", "6s", **search),
        tingpai.analyze_call(HAND[:-2], "3s", **search),
    ):
        page.set_content(result._repr_html_())
        face = page.locator(".hand .t").first.evaluate(
            "tile => getComputedStyle(tile).backgroundImage"
        )
        assert "svg" in face


@pytest.mark.parametrize(
    ("address", "shown"),
    map(json.loads, (FIXTURES / "release-1" / "addresses.jsonl").read_text().splitlines()),
)
def test_released_addresses_open(page, server, address, shown):
    page.goto(server + address)
    if "practice" in address:
        for tile, name in enumerate(shown):
            expect(page.locator("#dealt button").nth(tile)).to_have_accessible_name(
                f"Discard {name}"
            )
        return
    expect(page.locator("#results .model")).to_contain_text("(exact)")
    rows = page.locator("#results tr[data-discard]").all()
    assert [row.get_attribute("data-discard") for row in rows] == [cut for cut, _, _ in shown]
    for row, (_, K, win) in zip(rows, shown, strict=True):
        cells = row.locator("td").all_inner_texts()
        assert cells[2] == str(K)
        if win is not None:
            assert float(cells[4].strip("<>%")) == pytest.approx(100 * win, abs=0.01)
