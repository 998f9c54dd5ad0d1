"""What all the pages share, and the saved ones, in headless Chromium."""

import json

import pytest
from browsing import (
    EXAMPLE,
    HAND,
    PHONE,
    aloud,
    check_stepping,
    drop,
    fits,
)
from playwright.sync_api import expect
from support import RELEASES, english_in, promised, run

import tingpai

FOLLOWS_FOCUS = """(it) => {
    const order = document.activeElement.compareDocumentPosition(it);
    return Boolean(order & Node.DOCUMENT_POSITION_FOLLOWING);
}"""


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "wide"])
def test_saved_pages(page, tmp_path, size):
    def saved(*command):
        assert run(*command, "--html", tmp_path / "page.html")[0] == 0
        page.goto("about:blank")
        page.goto((tmp_path / "page.html").as_uri())

    page.set_viewport_size(size)
    saved("review", EXAMPLE, "--effort", "quick")
    check_stepping(page)
    page.get_by_role("button", name="Seat 1").click()
    expect(page.locator(".halves:visible h2")).to_contain_text("Seat 1")
    saved("review", EXAMPLE, "--seat", 0, "--effort", "quick", "--objective", "score")
    page.locator(".worst a").first.click()
    expect(page.locator("details[open] tr.played")).to_be_visible()
    assert page.locator("details[open] .river .t").count() > 0
    assert fits(page)
    saved(HAND)
    expect(page.locator("tr.best")).to_contain_text(f"{tingpai.analyze(HAND).best.win:.2%}")
    assert fits(page)


@pytest.mark.parametrize("code", ["ja", "zh"])
def test_no_english_is_left_in_any_view(browser, server, tmp_path, code):
    def check(ready):
        expect(page.locator(ready).first).to_be_visible()
        labels = "[...document.querySelectorAll('[aria-label], [title]')]"
        hidden = page.evaluate(
            f"{labels}.map((it) => `${{it.ariaLabel ?? ''}} ${{it.title ?? ''}}`)"
        )
        assert english_in(" ".join([page.locator("main").text_content(), *hidden])) == set()

    with browser.new_context(locale=f"{code}-XX") as context:
        page = context.new_page()
        page.goto(f"{server}?hand=222567m345p33667s&left=1z9m5s*&draws=5")
        check("#detail .chart")
        page.goto(f"{server}?hand={HAND}&tiles_left=99")
        check(".settings .error")
        drop(page, EXAMPLE)
        page.locator("#seats button").first.click()
        check("#report .board")
        page.goto(f"{server}?view=practice&seed=18&cuts=1m")
        check("#feedback .cost")
        page.goto(f"{server}?view=practice&mode=defence")
        page.locator(".own-hand button").first.click()
        check("#problem .label")
        page.locator("#language").select_option("en")
        expect(page.locator("#next-problem")).to_have_text("Next problem")
        saved = tmp_path / "report.html"
        run("report", EXAMPLE, "--player", 0, "--effort", "quick", "--html", saved, "--lang", code)
        page.goto(saved.as_uri())
        check(".trend")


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
    {json.dumps(it): it for release in RELEASES for it in promised(release, "addresses")}.values(),
)
def test_released_addresses_open(page, server, address, shown):
    # Release 2 took the first turn, whatever the others' rivers said. They now set it.
    page.goto(server + address + "&turn=1" * ("left=" in address))
    if "defence" in address:
        discards = page.locator("#problem .scene button")
        expect(discards.first).to_be_visible()
        names = {it.get_attribute("aria-label") for it in discards.all()}
        assert names == {f"Discard {aloud(name)}" for name in shown}
        return
    if "practice" in address:
        for tile, name in enumerate(shown):
            expect(page.locator("#dealt button").nth(tile)).to_have_accessible_name(
                f"Discard {aloud(name)}"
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


def test_placings(page, server):
    page.set_viewport_size(PHONE)
    page.goto(f"{server}?hand=23456m234p56799s4z&turn=8&seat_wind=N&scores=35000,34500,20000,10500")
    expect(page.locator("#advice tr.best")).to_contain_text("riichi")
    page.locator("#table > summary").click()
    page.locator("[name=round]").fill("S4")
    expect(page.locator("#advice .lead")).to_contain_text("By points, riichi; but dama")
    page.get_by_text("Standings").click()
    expect(page.locator("#advice")).to_contain_text("34,500")
    assert fits(page)
    page.locator("[name=payoff]").fill("points")
    expect(page.locator("#advice tr.best")).to_contain_text("riichi")
    page.goto(server)
    drop(page, EXAMPLE)
    page.get_by_role("button", name="Seat 0").click()
    worth = page.locator("#report th", has_text="Worth")
    expect(worth).to_be_visible()
    assert fits(page)
    page.locator("#review-payoff input").fill("points")
    page.keyboard.press("Enter")
    expect(page.locator("#report .judgement table")).to_be_visible()
    expect(worth).to_be_hidden()


def test_one_saved_choice_fits_a_phone_and_names_its_cards(page, tmp_path):
    saved = tmp_path / "choice.html"
    run("review", EXAMPLE, "--seat", 0, "--at", "E1-0:5", "--effort", "quick", "--html", saved)
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(saved.as_uri())
    expect(page.locator(".card h2")).to_have_text(["At a real table", "By your own draws"])
    expect(page.locator("tr.best")).to_have_count(1)
    expect(page.locator("tr.played")).to_have_count(2)
    assert fits(page)


def tab_to(page, selector):
    wanted = page.locator(selector).locator("visible=true").first
    expect(wanted).to_be_visible()
    for _ in range(150):
        if wanted.evaluate("(it) => it === document.activeElement"):
            return
        page.keyboard.press("Tab" if wanted.evaluate(FOLLOWS_FOCUS) else "Shift+Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def enter(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def test_the_main_paths_by_keyboard(page, server):
    """Through all three views, by keyboard alone, on a phone's width."""
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(server)
    tab_to(page, "[name=hand]")
    page.keyboard.type(HAND[:-2])
    enter(page, "#picker [tabindex='0']")
    expect(page.locator("#detail .chart")).to_be_visible()
    enter(page, "#advice .rollout button")
    expect(page.locator(".rolled .lead")).to_be_visible()
    assert fits(page)
    enter(page, "[data-view=review]")
    tab_to(page, "#log")
    page.locator("#log").set_input_files(EXAMPLE)
    enter(page, "#seats button")
    expect(page.locator("#report .board")).to_be_visible()
    heading = page.locator("#report .viewer h2").inner_text()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#report .viewer h2")).not_to_have_text(heading)
    assert fits(page)
    enter(page, "#practise")
    enter(page, "#moves button, #problem .own-hand button")
    expect(page.locator("#problem .label")).to_be_visible()
    assert fits(page)
    enter(page, "[data-mode=efficiency]")
    enter(page, "#dealt button")
    expect(page.locator("#feedback .lead").first).to_be_visible()
    assert fits(page)
