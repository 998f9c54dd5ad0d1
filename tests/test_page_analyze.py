"""The page's Analyze view, in headless Chromium."""

import pytest
from browsing import (
    HAND,
    add,
    aim,
    check_numbers,
    field,
    fits,
    routes_shown,
)
from file_server import holds_requests
from playwright.sync_api import expect
from support import names_of, run

import tingpai

RIICHI = "1z9m2p9s4s6z1p9p8m2z7m*"


def test_clicking_a_hand(page, server):
    page.goto(server)
    add(page, *names_of(HAND)[:4])
    expect(page.locator("#entered")).to_contain_text("4 of 13")
    expect(page.locator("#results")).to_be_hidden()  # 2225m would be tenpai
    add(page, *names_of(HAND)[4:])
    check_numbers(page, HAND)
    field(page, "visible").focus()
    add(page, "2m")
    check_numbers(page, HAND, visible="2m")
    expect(page.get_by_label("Add 2 man")).to_be_disabled()
    page.get_by_label("Add 2 man").click(force=True)
    expect(field(page, "visible")).to_have_value("2m")
    page.go_back()
    check_numbers(page, HAND)


def test_clicks_that_outrun_the_server_all_count(page, server):
    page.goto(server)
    page.evaluate(
        "names => names.forEach((it) => document.querySelector(`#picker [value='${it}']`).click())",
        names_of(HAND),
    )
    expect(field(page, "hand")).to_have_value(HAND)


def test_typing_and_then_tapping(browser, server):
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 720}) as phone:
        page = phone.new_page()
        page.goto(server)
        field(page, "hand").press_sequentially(HAND[:-2])
        page.get_by_label("Add East").tap()
        expect(field(page, "hand")).to_have_value(HAND)
        expect(page.locator("#advice .lead")).to_be_in_viewport()
        page.locator("#table > summary").tap()
        page.locator("#peek").tap()
        expect(page.locator("#advice .lead")).to_be_in_viewport()


def test_a_typo_is_named_and_kept(page, server):
    page.goto(f"{server}?hand={HAND}")
    expect(page.locator("[data-field=hand] .rack button")).to_have_count(14)
    field(page, "hand").fill("二二二五六七③④33667<b>")
    expect(page.locator("[data-field=hand] .error")).to_contain_text("<b>")
    expect(page.locator("[data-field=hand] .rack button")).to_have_count(0)
    add(page, "1z")
    expect(field(page, "hand")).to_have_value("二二二五六七③④33667<b> 1z")
    field(page, "hand").fill("二二二五六七③④33667東")
    check_numbers(page, HAND)
    page.reload()
    check_numbers(page, HAND)


def test_errors_name_the_pages_own_controls(page, server):
    page.goto(f"{server}?hand={HAND}&tiles_left=99")
    expect(page.locator(".settings .error")).to_contain_text("Tiles left must be")
    page.goto(f"{server}?hand=1145689m3777p678s&strategy=optimal")
    expect(page.locator(".settings .error")).to_contain_text("ask for Draws = ")
    expect(page.locator("#working")).to_be_empty()


def test_a_click_straight_after_pasting_counts(page, server):
    page.goto(server)
    field(page, "hand").fill(HAND)
    page.get_by_label("Routes after 7 sou").click(
        delay=600
    )  # the odds arrive while it is held down
    routes_shown(page).to_have_attribute("data-tile", "7s")
    page.get_by_label("Routes after 6 sou").press("Enter")
    routes_shown(page).to_have_attribute("data-tile", "6s")
    expect(page.get_by_label("Routes after 6 sou")).to_be_focused()
    page.go_back()
    routes_shown(page).to_have_attribute("data-tile", "7s")
    page.reload()
    routes_shown(page).to_have_attribute("data-tile", "7s")


def test_opponents_and_calls_by_clicking(page, server):
    hand = "2478m1357p2458s44z"
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto(f"{server}?hand={hand}")
    aim(page, "left")
    add(page, "1z")
    aim(page, "left", "drawn")
    add(page, "4s")
    aim(page, "left", "riichi")
    add(page, "7m")
    aim(page, "across", "chi")
    add(page, "3p", "0p", "4p")
    expect(field(page, "left")).to_have_value("1z4s_7m*")
    expect(field(page, "across")).to_have_value("[340p]")
    table = {"left": "1z4s_7m*", "across": "[340p]"}
    best = tingpai.advise(hand, **table).best
    expect(page.locator("#advice tr.best")).to_contain_text(f"{best.net:+,.0f}")
    expect(page.locator("#advice tr.best")).to_be_in_viewport()
    marked = page.locator(".marked .n", has=page.get_by_label("5 sou"))
    risk = 100 * tingpai.danger(hand, **table).deal_in["5s"]
    assert float(marked.inner_text()) == pytest.approx(risk, abs=0.5)
    page.get_by_label("Remove 8 sou").click()
    aim(page, "offer")
    add(page, "4z")
    expect(page.locator("#advice .figures").first).to_contain_text("pon")
    expect(page.locator("#results")).to_contain_text("pass")


def test_a_meld_by_keyboard(page, server):
    page.goto(f"{server}?hand=567m34p33667s1z")
    expect(page.locator("#results")).to_be_visible()
    page.locator("[data-field=melds] .target").press("Space")
    page.get_by_label("Add 1 man").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "melds")).to_have_value("[222z]")
    check_numbers(page, "567m34p33667s1z", melds="222z")


def test_routes_steps_and_comparison(page, server):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server}?hand={HAND}&turn=10")
    page.get_by_label("Compare East").check()
    expect(page.locator("#detail .chart")).to_contain_text("Fixed-K baseline")
    assert fits(page)
    page.get_by_label("Compare 7 sou").check()
    gain = tingpai.compare(HAND, "1z", "7s", draws=8).win
    expect(page.locator("#detail")).to_contain_text(f"{gain:+.2%}")
    expect(page.locator("#detail")).to_contain_text("gains")
    assert fits(page)
    page.get_by_label("Compare 7 sou").uncheck()
    expect(page.locator("#detail .chart")).to_be_visible()
    page.get_by_label("Routes after 6 sou").press("Enter")
    routes_shown(page).to_have_attribute("data-tile", "6s")
    page.get_by_label("Draw 2 pin").press("Enter")
    check_numbers(page, "222567m34p3367s1z+2p", river="6s", draws=7)
    expect(page.locator("#answers")).to_be_focused()
    expect(page.locator("#chips")).to_contain_text("Draws: 7")
    field(page, "hand").fill("123m456p1389s99m55z")
    check_numbers(page, "123m456p1389s99m55z", turn=10)  # nothing of the step is left


def test_a_winning_tile_is_never_thrown(page, server):
    page.goto(f"{server}?hand=222567m345p33667s&objective=tenpai&cut=6s")
    expect(page.locator("#detail tr", has=page.get_by_label("Draw 8 sou"))).to_contain_text("win")
    expect(page.locator("#detail")).to_contain_text("With riichi")


@holds_requests
def test_a_stale_answer_never_shows(page, server):
    held = []
    page.route(
        "**/api/odds*",
        lambda route: held.append(route) if HAND in route.request.post_data else route.continue_(),
    )
    with page.expect_request("**/api/odds*"):
        page.goto(f"{server}?hand={HAND}")
    expect(page.locator("#results tr[data-discard]")).to_have_count(10)  # counts come at once
    field(page, "hand").fill("222567m345p33667s")
    expect(page.locator("#detail .chart")).to_be_visible()
    held[0].fulfill(body='{"html": "stale"}')
    check_numbers(page, "222567m345p33667s")


@holds_requests
def test_an_old_position_never_cancels_the_new_one(page, server):
    held = []
    page.route("**/api/advice*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/advice*"):
        page.goto(f"{server}?hand={HAND[:-2]}")
    page.route("**/api/counts*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/counts*"):
        field(page, "hand").fill(HAND)
    page.wait_for_timeout(500)  # the first drawing gives up waiting for its advice
    held[1].continue_()
    check_numbers(page, HAND)


def test_the_form_follows_a_preset(page, server):
    red_five, rules = page.locator("#picker [value='0p']"), page.locator("select[name=preset]")
    spelling = "{base='wrc',kiriage=false}"
    page.goto(f"{server}?hand=123m&draft=1&preset={spelling}")
    expect(red_five).to_have_attribute("aria-disabled", "true")
    page.locator("#picker [value='4m']").click()
    expect(page.locator("input[name=hand]")).to_have_value("1234m")
    expect(rules).to_have_value(spelling)
    expect(page.locator("#chips")).to_contain_text("House rules")
    page.locator("#more summary").click()
    page.locator("select[name=red_fives]").select_option("true")
    expect(red_five).to_have_attribute("aria-disabled", "false")
    expect(rules).to_have_value(spelling)
    page.locator("select[name=red_fives]").select_option("")
    expect(red_five).to_have_attribute("aria-disabled", "true")
    rules.select_option(label="M-League")
    expect(red_five).to_have_attribute("aria-disabled", "false")
    expect(rules.locator("option")).to_have_count(5)


def test_reasons_have_pictures_and_a_rollout_can_be_stopped(page, server):
    page.goto(f"{server}?hand={HAND}&left=1z9m2p9s4s6z1p9p8m2z7m3z4z1m8p*")
    expect(page.locator("#advice .reasons").get_by_label("East").first).to_be_visible()
    assert "1z" not in page.locator("#advice").inner_text()
    page.get_by_role("button", name="Play it out").click()
    page.get_by_role("button", name="More trials").click()
    expect(page.locator(".rolled .lead")).to_contain_text("00 trials")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#advice progress")).to_be_hidden()
    expect(page.locator(".rolled tbody tr")).to_have_count(3)
    assert "8,000" not in page.locator(".rolled .lead").inner_text()


def test_the_rivers_set_the_turn_and_a_step_moves_it_on(page, server):
    page.goto(f"{server}?hand={HAND}&left={RIICHI}")
    expect(page.locator("#advice .model").first).to_contain_text("25 tiles left, 6 draws")
    expect(page.locator("#results .model")).to_contain_text("6 draws")
    page.get_by_label("Draw 9 man").click()
    expect(page.locator("#advice .model").first).to_contain_text("21 tiles left, 5 draws")
    expect(page.locator("#results .model")).to_contain_text("5 draws")
    out = run(HAND, "--left", RIICHI)[1]
    assert ("17 draws" in out, "give --draws 6" in " ".join(out.split())) == (True, True)


def test_what_is_set_after_a_step_outlives_a_change_of_hand(page, server):
    page.goto(f"{server}?hand={HAND}&turn=12")
    page.get_by_label("Draw 9 man").click()
    field(page, "dora_indicators").fill("3z")
    field(page, "left").fill("9p")
    field(page, "seat_wind").select_option("W")
    page.get_by_label("Remove 9 man").click()
    expect(field(page, "draws")).to_have_value("")
    kept = [field(page, name).input_value() for name in ("dora_indicators", "left", "seat_wind")]
    assert kept == ["3z", "9p", "W"]


def test_the_keyboard_keeps_its_field_and_its_place_in_sight(page, server):
    page.set_viewport_size({"width": 1000, "height": 500})
    page.goto(f"{server}?hand={HAND}&turn=12")
    page.locator("[data-field=left] .target").press("Enter")
    uncovered = """() => {
        const at = document.activeElement, { x, y, width, height } = at.getBoundingClientRect();
        return at.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    while not page.evaluate("document.activeElement.closest('#picker')"):
        page.keyboard.press("Shift+Tab")
        page.wait_for_function(uncovered)
    page.keyboard.press("Enter")
    expect(field(page, "left")).to_have_value("1m")
    expect(field(page, "melds")).to_have_value("")
    expect(page.locator("#detail .chart")).to_be_visible()
    page.get_by_label("Routes after 6 sou").press("Enter")
    routes_shown(page).to_have_attribute("data-tile", "6s")
    expect(page.get_by_label("Routes after 6 sou")).to_be_in_viewport()


@holds_requests
def test_a_riichi_is_not_lost_to_a_slow_answer(page, server):
    page.goto(f"{server}?hand={HAND}&into=left")
    expect(page.locator("#results")).to_be_visible()
    held = []
    page.route("**/api/counts*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/counts*"):
        add(page, "1z")
    add(page, "9m")
    page.locator("[data-way=riichi]").click()
    held[0].continue_()
    expect(field(page, "left")).to_have_value("1z9m")
    add(page, "7m", "2p")
    expect(field(page, "left")).to_have_value("1z97m*2p")


def test_a_tile_in_a_river_can_be_called_or_offered(page, server):
    page.goto(f"{server}?hand=222567m34p33667s&left=5z9p2m&right=5z9m")
    expect(page.locator("[data-field=left] .rack button")).to_have_count(3)
    assert "*" in field(page, "across").get_attribute("placeholder")
    aim(page, "offer")
    add(page, "2m")  # the fourth copy
    expect(page.locator("#advice .figures").first).to_contain_text("pon")
    aim(page, "across", "pon")
    add(page, "5z")
    expect(field(page, "across")).to_have_value("[555z]")
    expect(field(page, "left")).to_have_value("5z-9p2m")
    aim(page, "right", "called")
    add(page, "9m")
    expect(field(page, "right")).to_have_value("5z9m-")


@holds_requests
def test_old_advice_is_dimmed_when_the_server_is_gone(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server}?hand={HAND}")
        expect(page.locator("#advice .lead")).to_be_visible()
        page.route("**/api/*", lambda route: route.abort())
        field(page, "hand").fill("222567m345p33667s")
        expect(page.locator("#notice")).to_contain_text("does not answer")
        expect(page.locator("#advice")).to_have_css("opacity", "0.45")


def test_back_returns_to_a_pasted_hand_and_its_language(page, server):
    page.goto(server)
    field(page, "hand").fill(HAND)
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    expect(page.locator("#advice .lead")).to_contain_text("waits to draw")
    page.go_back()
    expect(field(page, "hand")).to_have_value(HAND)
    page.goto(f"{server}?hand={HAND}&lang=en")
    page.locator("#language").select_option("ja")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.go_back()
    expect(page.locator("#language")).to_have_value("en")
    page.goto(server)
    expect(page.locator("html")).to_have_attribute("lang", "ja")


def test_calls_fit_a_phone_and_both_tables_a_laptop(page, server):
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(f"{server}?hand=4578m2245p789s77z&offer=6m&turn=12")
    chi = page.locator("#results tr", has_text="chi").first.locator("td").first.locator(".t")
    expect(chi).to_have_count(3)
    assert len({it.bounding_box()["y"] for it in chi.all()}) == 1
    assert fits(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{server}?hand={HAND}&left={RIICHI}")
    for panel in ("#advice", "#results"):
        expect(page.locator(f"{panel} tr.best").first).to_be_in_viewport()
    assert fits(page)
