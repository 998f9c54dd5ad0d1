"""The page's Practice view, in headless Chromium."""

import json

from browsing import (
    EXAMPLE,
    PHONE,
    aloud,
    fits,
)
from file_server import holds_requests
from playwright.sync_api import expect
from support import ROOT, run

import tingpai

SETTLED = 600  # ms, after which a click is no longer the second half of a double one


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
    page.wait_for_timeout(SETTLED)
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


@holds_requests
def test_practice_costs_every_discard_and_outlives_a_failure(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server}?view=practice&seed=18")
        expect(page.locator("#dealt button")).to_have_count(14)
        page.route("**/api/practice*", lambda route: route.abort(), times=1)
        page.get_by_label("Discard 1 man").first.click()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#feedback .cost")).to_contain_text("lowers the chance of a win")


def test_a_double_click_is_one_move(page, server):
    page.goto(f"{server}?view=practice&mode=defence&problem=3")
    page.locator(".own-hand button").first.dblclick()
    expect(page.locator("#problem .label")).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.wait_for_timeout(SETTLED)
    assert "problem=5" not in page.url
    page.goto(f"{server}?view=practice&mode=defence&problem=3")
    page.locator("#next-problem").dblclick()
    page.wait_for_timeout(SETTLED)
    assert ("problem=4" in page.url, "answer" in page.url) == (True, False)


@holds_requests
def test_an_old_problem_cannot_be_answered_and_a_bad_answer_is_forgotten(page, server):
    page.goto(f"{server}?view=practice&mode=defence&problem=3")
    expect(page.locator(".own-hand button").first).to_be_visible()
    held = []
    page.route("**/api/push-or-fold*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/push-or-fold*"):
        page.locator("#next-problem").click()
    page.wait_for_timeout(SETTLED)
    page.locator(".own-hand button").first.press("Enter")
    assert "answer" not in page.url
    held[0].continue_()
    page.goto(f"{server}?view=practice&mode=defence&problem=3&answer=pass")
    expect(page.locator(".own-hand button").first).to_be_visible()
    assert "answer" not in page.url


def test_a_move_has_one_set_of_figures(page, server):
    def rows(answer):
        page.goto(f"{server}?view=practice&mode=defence&problem=41&answer={answer}")
        expect(page.locator("#problem tr.played")).to_be_visible()
        return page.locator("#problem .judgement tbody tr").all_inner_texts()[:6]

    assert rows("discard 5m") == rows("riichi 5m")


def test_no_cost_is_shown_that_the_search_cannot_support(page, server):
    page.goto(f"{server}?view=practice&seed=484&cuts=7p")
    expect(page.locator("#feedback .lead")).to_contain_text("effective tiles")
    expect(page.locator("#feedback .lead")).not_to_contain_text("%")
    expect(page.locator("#feedback table")).not_to_contain_text("%")
    expect(page.locator("#practice-table")).to_contain_text("East round, South seat")


@holds_requests
def test_the_hand_stays_after_the_last_discard(page, server):
    page.goto(f"{server}?view=practice&seed=484")
    page.route("**/api/practice*", lambda it: "part" in it.request.post_data and it.continue_())
    for turn in range(1, 19):
        expect(page.locator("#turn")).to_contain_text(f"Turn {turn} ")
        page.locator("#dealt button").last.press("Enter")
    expect(page.locator("#turn")).to_contain_text("run out")
    expect(page.locator("#dealt .t")).to_have_count(13)


def test_a_finger_gets_big_tiles_and_a_second_chance(browser, server):
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 720}) as phone:
        page = phone.new_page()
        for address, part in (("seed=484", "cuts"), ("mode=defence&problem=3", "answer")):
            page.goto(f"{server}?view=practice&{address}")
            tiles = page.locator("button.tile:visible")
            tiles.nth(1).tap()
            tiles.nth(2).tap()
            assert (part in page.url, tiles.nth(2).bounding_box()["width"] >= 40) == (False, True)
            assert fits(page)
            tiles.nth(2).tap()
            assert part in page.url


def test_a_set_of_mistakes_ends_and_another_can_be_opened(page, server, tmp_path):
    for seat in (0, 1):
        run(
            "report",
            EXAMPLE,
            "--player",
            seat,
            "--effort",
            "quick",
            "--problems",
            tmp_path / f"{seat}.json",
        )
    page.goto(f"{server}?view=practice&mode=mistakes")
    page.locator("#problems").set_input_files(tmp_path / "0.json")
    count = len(json.loads((tmp_path / "0.json").read_text())["problems"])
    expect(page.locator("#question")).to_contain_text(f"1 of {count}")
    page.goto(f"{page.url}&problem={count - 1}")
    page.locator("#moves button, #problem .own-hand button").first.click()
    page.wait_for_timeout(SETTLED)
    page.locator("#next-problem").click()
    expect(page.locator("#set-done")).to_contain_text("of 1 without a mistake")
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("#question")).to_contain_text("Problem 1 of")
    first = page.url
    page.locator("#problems").set_input_files(tmp_path / "1.json")
    expect(page).not_to_have_url(first)
