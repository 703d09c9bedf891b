import pytest
from playwright.sync_api import expect

from tests.admin_page import create_admin

pytestmark = pytest.mark.slow


def test_describe_a_style_watch_its_fit_and_play_it(page, site):
    create_admin(page, site)
    page.goto("/admin/styles/style/add/?kind=human")
    for label, value in {
        "Name": "uncle",
        "Known as": "Uncle Bo",
        "VPIP": "45",
        "PFR": "12",
    }.items():
        page.get_by_label(f"{label}:", exact=True).fill(value)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row", name="VPIP")).to_contain_text("45.0%")
    expect(page.locator("opening-ranges .range-grid")).to_have_count(5)

    page.goto("/")
    page.get_by_role("link", name="Meet all the opponents").click()
    page.get_by_role("button", name="Play Uncle Bo heads-up").click()
    face = page.get_by_role("group", name="Uncle Bo").locator("img.face")
    expect(face).to_have_js_property("complete", True)
    expect(face).to_be_visible()
