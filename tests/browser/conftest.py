import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.live_site import Server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(chromium_path, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture
def page(browser, site):
    context = browser.new_context(base_url=site.url)
    opened, errors = context.new_page(), []
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("response", lambda got: got.status >= 400 and errors.append(got.url))
    yield opened
    context.close()
    assert errors == []
