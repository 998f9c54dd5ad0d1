"""What only the site does. `.ci/site` builds it, and runs all the page's tests on it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from browsing import EXAMPLE, HAND, add, check_numbers, field
from file_server import SITE, serving_files
from playwright.sync_api import expect
from test_releases import check_kept
from test_verdicts import game_of

import tingpai
from tingpai._logs.decisions import Decision, walk
from tingpai._ways_in.arena.games import play_game
from tingpai._ways_in.arena.match import Match

pytestmark = pytest.mark.skipif(not SITE, reason="no built site in $TINGPAI_SITE")

# Every 25th position is searched at the default effort, and the rest quickly.
FIGURES = """
import json, tingpai

def figures(number, keywords):
    position, effort = tingpai.Position(**keywords), "quick" if number % 25 else "normal"
    advice = tingpai.advise(position, effort=effort)
    nets = {f"{it.type} {it.discard} {it.meld}": it.net for it in advice.actions}
    return tingpai.analyze(position, effort=effort).to_dict(), nets

def all_figures(text):
    return json.dumps([figures(*it) for it in enumerate(json.loads(text))])
"""
IN_BROWSER = """async ([module, code, positions]) => {
    const python = await (await import(module)).startPython();
    python.runPython(code);
    return python.globals.get("all_figures")(positions);
}"""


def version_of(folder):
    return re.search(r'"version": "(\w+)"', Path(folder, "offline.js").read_text("utf-8"))[1]


def test_the_figures_are_the_native_ones(browser, server):
    matches = [Match(("learned",) * seats, "half", 31, None, 1) for seats in (4, 3)]
    games = [game_of("\n".join(map(json.dumps, play_game(it, 0)[1]))) for it in matches]
    found = [it.position for game in games for it in walk(game.events) if isinstance(it, Decision)]
    chosen = [found[at * len(found) // 500] for at in range(500)]
    positions, native = json.dumps([it.to_dict() for it in chosen]), {}
    exec(FIGURES, native)
    with browser.new_page() as page:
        page.goto(f"{server}licences.txt")
        module = f"{server}{version_of(SITE)}/python.js"
        there = page.evaluate(IN_BROWSER, [module, FIGURES, positions])
    pairs = zip(json.loads(native["all_figures"](positions)), json.loads(there), strict=True)
    for (analysis, nets), (its_analysis, its_nets) in pairs:
        check_kept(analysis, its_analysis)  # to 12 digits: Python 3.12 changed how `sum` rounds
        assert its_nets == pytest.approx(nets, abs=0.5)
        assert nets[next(iter(its_nets))] > nets[next(iter(nets))] - 0.5


def test_a_first_visit_takes_input_at_once_and_the_next_needs_no_host(browser):
    with browser.new_context() as context:
        page = context.new_page()
        with serving_files(SITE) as (host, address):
            host.open.clear()
            page.goto(f"{address}?turn=14")
            field(page, "hand").fill(HAND[:-2])
            add(page, "1z")
            expect(page.locator("#working")).to_have_text("Loading the engine…")
            host.open.set()
            check_numbers(page, HAND, turn=14)
            assert 5e6 < host.sent <= 15e6
        page.goto(f"{address}?hand={HAND}&turn=15&lang=ja")
        expect(page.locator("[data-view=review]")).not_to_have_text("Review")
        win = tingpai.analyze(HAND, turn=15).best.win
        expect(page.locator("#results tr.best")).to_contain_text(f"{win:.2%}")
        manifest = context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == address


def test_an_update_comes_whole_once_the_old_version_is_closed(browser, tmp_path):
    folder, old = shutil.copytree(SITE, tmp_path / "site"), version_of(SITE)
    versions = "[...document.scripts].filter(it => it.src).map(it => it.src.split('/').at(-2))"
    waiting = "navigator.serviceWorker.ready.then(it => it.update()).then(it => !!it.waiting)"
    with browser.new_context() as context, serving_files(folder) as (_, address):
        page = context.new_page()
        page.goto(f"{address}?hand={HAND}&turn=16")
        check_numbers(page, HAND, turn=16)
        (folder / old).rename(folder / "new")
        for path in (folder / "offline.js", folder / "index.html", folder / "new/index.html"):
            path.write_text(path.read_text("utf-8").replace(old, "new"), "utf-8")
        assert any(page.wait_for_timeout(300) or page.evaluate(waiting) for _ in range(100))
        page.reload()
        check_numbers(page, HAND, turn=16)
        assert set(page.evaluate(versions)) == {old}
        page.goto("about:blank")
        page.wait_for_timeout(2000)
        page.goto(f"{address}?hand={HAND}&turn=16")
        check_numbers(page, HAND, turn=16)
        assert set(page.evaluate(versions)) == {"new"}
        assert page.evaluate("caches.keys()") == [f"{address} new"]


def test_an_engine_that_cannot_load_says_so_and_can_be_tried_again(browser, tmp_path):
    folder = shutil.copytree(SITE, tmp_path / "site")
    runtime = folder / version_of(SITE) / "pyodide.asm.wasm.packed"
    runtime.rename(tmp_path / "away")
    with browser.new_context() as context, serving_files(folder) as (_, address):
        page = context.new_page()
        page.goto(f"{address}?hand={HAND}&turn=16")
        expect(page.locator("#notice")).to_contain_text("could not be loaded")
        (tmp_path / "away").rename(runtime)
        page.get_by_role("button", name="Try again").click()
        check_numbers(page, HAND, turn=16)


def test_a_deep_search_is_refused_and_a_long_one_gives_way(page, server):
    page.goto(f"{server}?hand={HAND}&effort=deep")
    expect(page.locator("#position")).to_contain_text("more memory than a browser has")
    page.goto(f"{server}?hand={HAND}&turn=14")
    box = page.locator("#advice .rollout")
    box.evaluate("it => { it.dataset.trials = 1e6 }")  # hours of work
    box.get_by_role("button").click()
    expect(box.locator(".lead")).to_contain_text("trials")
    page.locator("#results tr[data-discard='6s']").click()
    expect(page.locator("#detail h2 .t")).to_have_attribute("data-tile", "6s")
    assert len(page.workers) == 1


def test_a_review_goes_on_beside_an_analysis(page, server):
    page.goto(f"{server}?view=review")
    page.set_input_files("#log", EXAMPLE)
    page.wait_for_selector("#seats button")
    page.evaluate("""() => new Promise((resolve) => {
        document.querySelector("#seats button").click();
        const look = () => document.querySelector("#progress").value ? resolve() : setTimeout(look);
        look();
    }).then(() => document.querySelector("[data-view=analyze]").click())""")
    field(page, "hand").fill(HAND)
    check_numbers(page, HAND)
    page.click("[data-view=review]")
    expect(page.locator("#report .viewer")).to_be_visible()
    assert len(page.workers) == 1
