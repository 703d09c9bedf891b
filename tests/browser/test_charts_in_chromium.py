import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_follow_a_line_through_the_preflop_charts(page):
    page.goto("/study/preflop/")
    expect(page.locator("#spot")).to_have_text("LJ to act")
    page.locator("#line").get_by_role("button", name="BTN").click()
    expect(page.locator("#spot")).to_have_text("BTN to act")
    page.locator("#overview").get_by_role("button", name="Raise 2.25").click()
    expect(page.locator("#spot")).to_have_text("SB to act")
    page.get_by_role("button", name="AA:").press("ArrowRight")
    expect(page.locator("#details h2")).to_have_text("AKs")
    page.get_by_role("button", name="EV", exact=True).click()
    page.reload()
    expect(page.locator("#grid small")).to_have_count(169)
    expect(page.locator("#details").get_by_role("row", name="Fold")).to_contain_text("0.00")

    page.get_by_role("button", name="12 bb").click()
    expect(page.locator("#spot")).to_have_text("BTN to act")
    page.go_back()
    expect(page.locator("#spot")).to_have_text("SB to act")


def test_a_bad_link_offers_a_way_back_and_the_page_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/study/preflop/?game=nolimit2&stack=200&line=77")
    page.get_by_role("alert").get_by_role("link", name="Start again").click()
    expect(page.locator("#spot")).to_have_text("LJ to act")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
