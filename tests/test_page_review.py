"""The page's Review view, in headless Chromium."""

import json
import re
import shutil

import pytest
from browsing import (
    EXAMPLE,
    PHONE,
    check_numbers,
    check_stepping,
    drop,
    fits,
)
from playwright.sync_api import expect
from support import FIXTURES, english_in
from test_endings import nagashi, robbed_kan

# Those asked of a server, or of the site's worker.
COUNT_REPORTS = """() => {
    window.reports = 0;
    for (const [owner, name] of [[window, "fetch"], [Worker.prototype, "postMessage"]]) {
        const send = owner[name];
        owner[name] = function (asked, ...rest) {
            window.reports += /report/.test(asked.route ?? asked);
            return send.call(this, asked, ...rest);
        };
    }
}"""


def test_reviewing_a_dropped_replay(page, server, tmp_path):
    page.goto(server)
    drop(page, EXAMPLE)
    page.get_by_role("button", name="Seat 0").click()
    fifth = check_stepping(page)
    (tmp_path / "notes.txt").write_text("not a log")
    drop(page, tmp_path / "notes.txt")
    expect(page.locator("#notice")).to_contain_text("notes.txt: this is not a Tenhou")
    expect(page.locator("#file-name")).to_have_text(EXAMPLE.name)
    page.get_by_role("link", name="Open in the analyzer").click()
    check_numbers(page, fifth.position, effort="quick")  # as the review weighed it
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


def test_a_review_has_luck_a_filter_and_rollouts(page, server):
    page.goto(server)
    drop(page, EXAMPLE)
    page.get_by_role("button", name="Seat 0").click()
    expect(page.locator(".chart.places")).to_be_visible()
    expect(page.locator(".luck tbody tr")).to_have_count(2)
    listed = page.locator(".mistakes button:visible .cost")
    losses = [-int(it.replace(",", "")) for it in listed.all_inner_texts()]
    page.locator("select.least").select_option("500")
    expect(listed).to_have_count(sum(it >= 500 for it in losses))
    assert min(losses) < 500
    page.get_by_role("button", name="Play it out").click()
    expect(page.locator(".rolled .lead")).to_contain_text("trials")
    page.get_by_label("Next choice").click()
    expect(page.locator("#report .rolled")).to_be_empty()
    expect(page.locator("#report progress")).to_be_hidden()


def open_log(page, server, tmp_path, *logs):
    """Each is a list of mjai events."""
    paths = [tmp_path / f"game{at}.jsonl" for at in range(len(logs))]
    for path, log in zip(paths, logs, strict=True):
        path.write_text("\n".join(map(json.dumps, log)))
    page.goto(f"{server}?view=review")
    page.locator("#log").set_input_files(paths)


def test_endings_and_melds_are_shown_as_they_were(page, server, tmp_path):
    open_log(page, server, tmp_path, robbed_kan())
    page.get_by_role("button", name="Seat 0").click()
    page.locator(".rounds button").click()
    expect(page.locator("#report .reasons")).to_contain_text("Chankan")
    kan = page.locator(".side.right .meld .t")
    expect(kan.first).to_have_class(re.compile("declared"))  # called from the left
    expect(kan.last).to_have_class(re.compile("offered"))
    expect(page.locator(".pond .offered")).to_have_count(0)
    expect(page.locator(".side.across .held .t:not(.back)")).to_have_count(14)
    page.get_by_label("Previous choice").click()
    expect(page.locator(".side.own .pond .as-drawn")).to_have_count(1)
    open_log(page, server, tmp_path, nagashi())
    page.get_by_role("button", name="Seat 0").click()
    expect(page.locator(".rounds")).to_contain_text("B nagashi mangan")


def test_the_analyzer_has_the_reviews_figures(page, server):
    page.goto(server)
    drop(page, EXAMPLE)
    page.get_by_role("button", name="Seat 0").click()
    for _ in range(2):  # one that had a second look, and one that did not
        net = page.locator("#report tr.best td").nth(5).inner_text()
        page.get_by_role("link", name="Open in the analyzer").click()
        expect(page.locator("#advice tr.best")).to_contain_text(net)
        page.go_back()
        while page.locator("#report .judgement").get_attribute("data-grade") != "best":
            page.get_by_label("Next choice").click()


def example_as(*names):
    log = [json.loads(it) for it in EXAMPLE.read_text().splitlines()]
    return [log[0] | {"names": list(names)}, *log[1:]]


def test_every_player_of_many_games_can_be_chosen_once(page, server, tmp_path):
    logs = example_as(*"abcd"), example_as(*"efgh"), example_as("i", "j", "NoName", "NoName")
    open_log(page, server, tmp_path, *logs, logs[0])
    expect(page.locator("#games option").first).to_have_text("All 3 games: a report")
    expect(page.locator("#players option")).to_have_text(
        ["Other players", "i (1)", "j (1)", "2 (1)", "3 (1)"]
    )
    page.evaluate(COUNT_REPORTS)
    page.locator("#players").select_option("3")
    assert any(page.wait_for_timeout(20) or page.evaluate("reports") for _ in range(1000))
    for tab in ("Analyze", "Review"):
        page.locator("#views").get_by_text(tab).click()
    expect(page.locator("#report .trend")).to_be_visible()
    assert page.evaluate("reports") == 1


def test_a_full_tab_still_comes_back_to_its_review(page, server):
    page.goto(server)
    page.evaluate(
        """for (let size = 1 << 22, key = 0; size > 2000; ) {
            try { sessionStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
        }"""
    )
    drop(page, EXAMPLE)
    page.get_by_role("button", name="Seat 0").click()
    expect(page.locator("#report .board")).to_be_visible()
    for tab in ("Analyze", "Review"):
        page.locator("#views").get_by_text(tab).click()
    expect(page.locator("#report .board")).to_be_visible()
    rounds = page.locator(".viewer").get_by_label("Round")
    rounds.select_option("0")
    heading = page.locator("#report .viewer h2").inner_text()
    rounds.press("ArrowRight")
    expect(page.locator("#report .viewer h2")).not_to_have_text(heading)
    expect(rounds).to_have_value("0")


def test_a_one_seat_log_says_that_it_has_no_other_hands(page, server, tmp_path):
    log = example_as(*"abcd")
    for it in log:
        it.update({"tehais": [it["tehais"][0], *[["?"] * 13] * 3]} if "tehais" in it else {})
        it.update({"pai": "?"} if it["type"] == "tsumo" and it["actor"] else {})
    open_log(page, server, tmp_path, log)
    expect(page.get_by_label("This log does not have the other hands")).to_be_disabled()


@pytest.mark.parametrize("code", ["ja", "zh"])
def test_file_errors_and_round_names_are_translated(page, server, tmp_path, code):
    faulty = {
        "1.gz": b"\x1f\x8b\x08\x00 not gzip at all",
        "2.gz": b'{"type": "start_game"}\n{"a" 1}\n{}',
    }
    page.goto(f"{server}?view=review&lang={code}")
    for name, data in faulty.items():
        (tmp_path / name).write_bytes(data)
        page.locator("#log").set_input_files(tmp_path / name)
        expect(page.locator("#notice")).to_contain_text(name)
        assert english_in(page.locator("#notice").inner_text()) <= {"gzip"}
    page.locator("#log").set_input_files(EXAMPLE)
    page.locator("#seats button").first.click()
    expect(page.locator(".mistakes .name").first).to_be_visible()
    assert not re.search(r"E\d-", page.locator("#report").inner_text())


def test_a_review_can_be_stopped_and_begun_again(page, server):
    page.goto(f"{server}?view=review")
    page.set_input_files("#log", EXAMPLE)
    page.wait_for_selector("#seats button")
    page.evaluate("""() => {
        document.querySelector("#seats button").click();
        setInterval(() => window.spared || document.querySelector("#stop-review").click());
    }""")
    expect(page.locator("#notice")).to_contain_text("Stopped")
    expect(page.locator("#stop-review")).to_be_hidden()
    page.evaluate("window.spared = true")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#report .viewer")).to_be_visible()
