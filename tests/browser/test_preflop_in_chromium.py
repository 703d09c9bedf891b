import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HUNG_MS
from tests.hands import SHOWDOWN

pytestmark = pytest.mark.slow


def tile(page, name):
    return page.locator("#overview").get_by_role("button", name=name)


def cell(page, hand, grid="#grid"):
    return page.locator(grid).get_by_role("button", name=f"{hand}:")


def expect_turn(page, position):
    expect(page.locator("#preflop")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#spot")).to_have_text(f"{position} to act")


def test_walk_a_line_to_a_flop_in_the_solver(page):
    page.goto("/study/preflop/")
    expect_turn(page, "LJ")
    page.locator("#line").get_by_role("button", name="BTN").click()
    expect_turn(page, "BTN")
    page.get_by_label("Other size").fill("2.71")
    page.get_by_role("button", name="Compare", exact=True).click()
    tile(page, "Raise 2.71").click()
    expect_turn(page, "SB")
    cell(page, "AA").press("ArrowRight")
    page.get_by_role("button", name="EV", exact=True).click()

    second = page.context.new_page()
    second.goto(page.url)
    expect(second.locator("#details h2")).to_have_text("AKs")
    expect(second.locator("#grid small")).to_have_count(169)
    expect(second.locator("#details").get_by_role("row", name="Fold")).to_contain_text("0.00")
    second.close()

    page.go_back()
    expect_turn(page, "BTN")
    page.get_by_label("Other size").fill("3")
    page.get_by_label("Other size").press("Enter")
    expect_turn(page, "SB")
    tile(page, "Fold").click()
    expect_turn(page, "BB")
    tile(page, "Call").click()
    page.get_by_role("link", name="Solve a flop").click()
    expect(page.get_by_label("Pot", exact=True)).to_have_value("650")
    expect(page.locator("[name=ip_range]")).to_have_value(re.compile("AKs"))


def test_lock_a_range_see_the_raiser_adapt_and_copy_it(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/study/preflop/")
    page.get_by_label("Common tables").select_option(label="Push/fold, heads-up")
    expect_turn(page, "BTN")
    tile(page, "All-in 10").click()
    expect_turn(page, "BB")
    page.get_by_role("button", name="Lock this range").click()
    page.get_by_label("Hands that call").fill("ZZ")
    page.get_by_role("button", name="Lock and solve").click()
    expect(page.locator("#lock").get_by_role("alert")).to_contain_text("not range notation")
    page.get_by_label("Hands that call").fill("AA")
    expect(cell(page, "KK", "#lock-grid")).to_have_attribute("title", re.compile("call 0%"))
    cell(page, "KK", "#lock-grid").click()
    expect(page.get_by_label("Hands that call")).to_have_value("KK+")
    page.get_by_role("button", name="Lock and solve").click()
    expect(tile(page, "Call")).to_contain_text("12 combos")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "KK+"

    page.locator("#line").get_by_role("button", name="BTN").click()
    expect(cell(page, "72o")).to_have_attribute("title", re.compile("raise 10 100%"))
    page.reload()
    page.get_by_role("button", name="Unlock BB").click()
    expect(cell(page, "72o")).to_have_attribute("title", re.compile("fold 100%"))


def test_describe_a_table_on_a_phone_and_mend_a_mistake(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/study/preflop/?seats=2&line=777")
    page.get_by_role("alert").get_by_role("link", name="Start again").click()
    expect_turn(page, "BTN")
    page.get_by_role("button", name="Edit table").click()
    page.get_by_label("Seats").select_option("4")
    page.get_by_label("Everyone's stack").fill("15")
    page.get_by_label("CO stack").fill("9")
    page.get_by_label("Game").select_option("tournament")
    page.get_by_label("Prizes, from").fill("30 70")
    page.get_by_role("button", name="Solve this table").click()
    expect(page.locator("#error")).to_contain_text("from first place down")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Prizes, from").fill("70 30")
    page.get_by_role("button", name="Solve this table").click()
    expect(tile(page, "All-in 9")).to_be_visible()
    expect(page.locator("#facts")).to_contain_text("ICM: 4 left, 2 paid")
    page.get_by_role("group", name="CO", exact=True).get_by_role("button", name="Call").click()
    expect_turn(page, "BTN")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_reviewed_decision_opens_with_its_hand(page):
    page.goto("/hands/upload/")
    page.get_by_label("Or paste a hand").fill(SHOWDOWN + "_hero = 2\n")
    page.get_by_role("button", name="Review it").click()
    page.get_by_role("link", name="Open in Study").click()
    expect_turn(page, "BB")
    expect(page.locator("#details h2")).to_have_text("AKs")
    expect(page.locator("#line")).to_contain_text("Played: call")
    page.get_by_role("link", name="From your hand").click()
    expect(page.get_by_role("link", name="Open in Study")).to_be_visible()


def test_a_common_table_is_solved_though_nobody_has_asked(page):
    for _ in range(HUNG_MS // 100):
        if page.request.get("/study/preflop/decision/?stack=200").json()["answer"]:
            break
        page.wait_for_timeout(500)
    page.goto("/study/preflop/?stack=200")
    expect_turn(page, "LJ")
    assert "sessionid" not in {cookie["name"] for cookie in page.context.cookies()}


def test_follow_a_line_at_a_limit_table(page):
    page.goto("/study/preflop/?seats=2")
    page.get_by_label("Common tables").select_option(label="Limit, heads-up")
    expect(page.locator("#facts")).to_contain_text("Limit 1/2")
    tile(page, "Raise 2").click()
    expect_turn(page, "BB")
    expect(tile(page, "Raise 3")).to_be_visible()
    expect(page.get_by_label("Other size")).to_be_hidden()


def test_calculate_icm(page):
    page.goto("/study/icm/")
    page.get_by_label("Stacks").fill("5000 3000 2000")
    page.get_by_role("button", name="Calculate").click()
    expect(page.get_by_role("row", name="5,000")).to_contain_text("38.39")
