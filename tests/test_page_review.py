"""The page's Review view, in headless Chromium."""

import shutil

from browsing import (
    EXAMPLE,
    PHONE,
    check_numbers,
    check_stepping,
    drop,
    fits,
)
from playwright.sync_api import expect
from support import FIXTURES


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
    expect(page.locator(".rolled")).to_be_empty()
    expect(page.locator(".rollout progress")).to_be_hidden()
