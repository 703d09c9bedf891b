from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_guest_exports_and_erases_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 760})
    page.goto("/")
    page.get_by_role("button", name="Quick play").click()
    page.get_by_role("link", name="Your account").click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download everything").click()
    assert b"No-limit cash" in ZipFile(download.value.path()).read("tables.jsonl")
    page.get_by_label("cannot be undone").check()
    page.get_by_role("button", name="Delete everything").click()
    expect(page.get_by_role("status")).to_contain_text("Your account is closed")
    expect(page.get_by_role("link", name="Your account")).to_have_count(0)


def test_injected_markup_does_not_run_and_is_noticed(page, violations):
    page.goto("/")
    markup = '<img src="/static/site/icon.svg" onload="document.title = 1">'
    with page.expect_console_message():
        page.evaluate("markup => { document.body.innerHTML = markup; }", markup)
    assert "Pokerweb" in page.title()
    assert violations.pop()
