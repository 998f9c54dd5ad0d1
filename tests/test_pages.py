"""The served page and the saved ones, in headless Chromium."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import FIXTURES, RELEASES, ROOT, english_in, names_of, promised, run

import tingpai

HAND = "222567m34p33667s1z"
EXAMPLE = FIXTURES / "example-game.jsonl"
BROWSERS = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
PHONE = {"width": 375, "height": 740}
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH or in $CHROMIUM")
expect.set_options(timeout=int(os.environ.get("PAGE_PATIENCE", 60_000)))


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
        [...document.querySelectorAll("td")].every(it => it.scrollWidth <= it.clientWidth + 1)"""
    )


def add(page, *names):
    for name in names:
        page.get_by_label(f"Add {name}").click()


def aim(page, field, way=None):
    page.locator(f"[data-field={field}] .target").click()
    if way:
        page.locator(f"[data-way={way}]").click()


def field(page, name):
    return page.locator(f"[name={name}]")


def routes_shown(page):
    return expect(page.locator("#detail h2 .t"))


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
    expect(page.get_by_label("Add 2m")).to_be_disabled()
    page.get_by_label("Add 2m").click(force=True)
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
        page.get_by_label("Add 1z").tap()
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
    page.get_by_label("Routes after 7s").click(delay=600)  # the odds arrive while it is held down
    routes_shown(page).to_have_attribute("aria-label", "7s")
    page.get_by_label("Routes after 6s").press("Enter")
    routes_shown(page).to_have_attribute("aria-label", "6s")
    expect(page.get_by_label("Routes after 6s")).to_be_focused()
    page.go_back()
    routes_shown(page).to_have_attribute("aria-label", "7s")
    page.reload()
    routes_shown(page).to_have_attribute("aria-label", "7s")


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
    marked = page.locator(".marked .n", has=page.get_by_label("5s"))
    risk = 100 * tingpai.danger(hand, **table).deal_in["5s"]
    assert float(marked.inner_text()) == pytest.approx(risk, abs=0.5)
    page.get_by_label("Remove 8s").click()
    aim(page, "offer")
    add(page, "4z")
    expect(page.locator("#advice .figures").first).to_contain_text("pon")
    expect(page.locator("#results")).to_contain_text("pass")


def test_a_meld_by_keyboard(page, server):
    page.goto(f"{server}?hand=567m34p33667s1z")
    expect(page.locator("#results")).to_be_visible()
    page.locator("[data-field=melds] .target").press("Space")
    page.get_by_label("Add 1m").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "melds")).to_have_value("[222z]")
    check_numbers(page, "567m34p33667s1z", melds="222z")


def test_routes_steps_and_comparison(page, server):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server}?hand={HAND}&turn=10")
    page.get_by_label("Compare 1z").check()
    expect(page.locator("#detail .chart")).to_contain_text("Fixed-K baseline")
    assert fits(page)
    page.get_by_label("Compare 7s").check()
    gain = tingpai.compare(HAND, "1z", "7s", draws=8).win
    expect(page.locator("#detail")).to_contain_text(f"{gain:+.2%}")
    expect(page.locator("#detail")).to_contain_text("gains")
    assert fits(page)
    page.get_by_label("Compare 7s").uncheck()
    expect(page.locator("#detail .chart")).to_be_visible()
    page.get_by_label("Routes after 6s").press("Enter")
    routes_shown(page).to_have_attribute("aria-label", "6s")
    page.get_by_label("Draw 2p").press("Enter")
    check_numbers(page, "222567m34p3367s1z+2p", river="6s", draws=7)
    expect(page.locator("#answers")).to_be_focused()
    expect(page.locator("#chips")).to_contain_text("Draws: 7")
    field(page, "hand").fill("123m456p1389s99m55z")
    check_numbers(page, "123m456p1389s99m55z", turn=10)  # nothing of the step is left


def test_a_winning_tile_is_never_thrown(page, server):
    page.goto(f"{server}?hand=222567m345p33667s&objective=tenpai&cut=6s")
    expect(page.locator("#detail tr", has=page.get_by_label("Draw 8s"))).to_contain_text("win")
    expect(page.locator("#detail")).to_contain_text("With riichi")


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
        return [it.get_attribute("aria-label") for it in viewer.locator(selector).all()]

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


def test_reviewing_a_dropped_replay(page, server, tmp_path):
    page.goto(server)
    drop(page, EXAMPLE)
    page.get_by_role("button", name="Seat 0").click()
    fifth = check_stepping(page)
    (tmp_path / "notes.txt").write_text("not a log")
    drop(page, tmp_path / "notes.txt")
    expect(page.locator("#notice")).to_contain_text("otes.txt: this is not a Tenhou")
    expect(page.locator("#file-name")).to_have_text(EXAMPLE.name)
    page.get_by_role("link", name="Open in the analyzer").click()
    check_numbers(page, fifth.position)
    page.get_by_role("button", name="Review").click()
    expect(page.locator("#report .viewer h2")).to_contain_text("turn 5")


def test_a_folder_gives_a_report_and_its_mistakes_to_practise(page, server, tmp_path):
    (tmp_path / "logs" / "old").mkdir(parents=True)
    shutil.copy(EXAMPLE, tmp_path / "logs" / "old")
    shutil.copy(FIXTURES / "inputs" / "two-games.mjson", tmp_path / "logs")
    page.set_viewport_size(PHONE)
    page.goto(server)
    drop(page, tmp_path / "logs")
    page.get_by_role("button", name="Me (2)").click()
    expect(page.locator("#report .trend")).to_be_visible()
    assert fits(page)
    page.get_by_label("Game", exact=True).select_option(label="two-games.mjson#2")
    page.get_by_role("button", name="Seat 2 (Me)").click()
    page.get_by_role("button", name="Mistake »").press("Shift+ArrowRight")
    expect(page.locator("#report .label")).to_contain_text("Mistake: ")
    page.get_by_role("button", name="Practise these").click()
    expect(page.locator("#question")).to_contain_text("Problem 1 of")
    page.locator("#moves button, #problem .own-hand button").first.click()
    expect(page.locator("#problem .why")).to_contain_text("In the game")
    page.reload()
    expect(page.locator("#score")).to_contain_text("of 1")


def test_push_or_fold(page, server):
    page.goto(f"{server}?view=practice&mode=defence&problem=0")
    stored = json.loads(
        (ROOT / "tingpai/_ways_in/page/push-or-fold.jsonl").read_text().splitlines()[0]
    )
    del stored["name"]
    worst = [it for it in tingpai.advise(**stored).actions if it.type == "discard"][-1]
    page.get_by_label(f"Discard {worst.discard}").first.click()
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
    before = [tile.get_attribute("aria-label")[-2:] for tile in tiles.all()]
    indicator = page.locator("#practice-table .t").first.get_attribute("aria-label")
    tiles.nth(4).dblclick(delay=80)
    best = tingpai.analyze(before, dora_indicators=indicator).best
    expect(page.locator("#feedback tr.best")).to_contain_text(f"{best.win:.2%}")
    expect(page.locator("#feedback tr.played")).to_have_attribute("data-discard", before[4])
    after = [tile.get_attribute("aria-label")[-2:] for tile in tiles.all()]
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
        page.get_by_label("Discard 1m").first.click()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#feedback .cost")).to_contain_text("lowers the chance of a win")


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
    page.goto(server + address)
    if "defence" in address:
        discards = page.locator("#problem .scene button")
        expect(discards.first).to_be_visible()
        names = {it.get_attribute("aria-label") for it in discards.all()}
        assert names == {f"Discard {name}" for name in shown}
        return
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
