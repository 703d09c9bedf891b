import json

import pytest
from playwright.sync_api import expect

from tests.spots import POLAR

pytestmark = pytest.mark.slow


def test_solve_walk_lock_export_and_play(page):
    page.goto("/study/solver/")
    page.get_by_label("OOP", exact=True).fill("AA")
    expect(page.locator(".player").first).to_contain_text("6 combinations")
    page.get_by_role("button", name="QQ", exact=True).click()
    expect(page.get_by_label("OOP", exact=True)).to_have_value("AA, QQ")
    page.get_by_label("IP", exact=True).fill("Ts9s")
    page.get_by_label("Board").fill("Ts 3h 2h 5c 9s")
    expect(page.locator("#estimate")).to_contain_text("IP’s range: it is empty")
    page.get_by_label("IP", exact=True).fill("KK")
    for label in ("Pot", "Effective stack"):
        page.get_by_label(label, exact=True).fill("100")
    page.get_by_label("Common sizes").select_option("All-in or check")
    expect(page.locator("#estimate")).to_contain_text("4 decisions")
    page.get_by_role("button", name="Solve").click()

    expect(page.locator("#overview")).to_contain_text("OOP to act")
    page.go_back()
    expect(page.get_by_label("OOP", exact=True)).to_have_value("AA, QQ")
    page.go_forward()
    expect(page.locator("#details")).to_contain_text("Overpair")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "AdAc,overpair" in download.value.path().read_text()
    page.locator("#overview").get_by_role("button", name="All-in 100").click()
    expect(page.locator("#overview")).to_contain_text("IP to act")
    page.get_by_role("button", name="Lock").click()
    page.locator("#lock").get_by_role("button", name="Call").click()
    page.get_by_role("button", name="Give it to every hand").click()
    page.get_by_role("button", name="Solve again").click()
    expect(page.locator("#line")).to_contain_text("IP (locked)")
    expect(page.locator("#line .step").first).to_contain_text("All-in 10050%")

    page.get_by_role("link", name="Play this spot").click()
    page.get_by_label("Your seat").select_option("OOP")
    expect(page.locator(".hero .position")).to_have_text("OOP")
    page.get_by_role("button", name="Bet 100").click()
    expect(page.locator("#told")).to_contain_text("Bet 100 cost")


def test_a_three_way_turn_leads_to_its_river_with_its_side_pot(page):
    page.goto("/study/solver/")
    page.get_by_label("Common spots").select_option("Three-way, raised pot")
    page.get_by_label("Common sizes").select_option("One bet, no raises")
    page.get_by_label("BB’s stack").fill("30")
    expect(page.locator("#caveat")).to_contain_text("in buckets")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#overview")).to_contain_text("BB to act")
    solution = page.url.split("?")[0]

    page.goto(f"{solution}?line=check,bet 53,call,call")
    page.locator("#overview").get_by_role("button", name="ace of spades").click()
    expect(page.get_by_label("Board")).to_have_value("Ks9h4h2cAs")
    expect(page.get_by_label("How much of the pot BB can win")).to_have_value("170")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("#overview")).to_contain_text("CO to act")
    expect(page.locator("#overview")).to_contain_text("Pot 216")


@pytest.fixture
def locking(page):
    """The lock editor, on the first decision of a river between AA or QQ, and KK."""
    page.goto("/study/solver/")
    headers = {"X-CSRFToken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()}
    started = page.request.post("/study/solver/start/", data={"spot": POLAR}, headers=headers)
    page.goto(started.json()["url"])
    page.get_by_role("button", name="Lock").click()
    return page


def type_mix(page, *percents):
    for box, percent in zip(page.locator("#lock input").all(), percents, strict=True):
        box.fill(str(percent))


def test_a_typed_mix_is_solved_once_and_outlives_a_wider_range(locking):
    page = locking
    type_mix(page, 70, 30)
    page.get_by_role("button", name="Solve again").dblclick()
    expect(page.locator("#line")).to_contain_text("OOP (locked)")
    expect(page.locator("#line .step").first).to_contain_text("Check70%")

    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_role("button", name="Remove Solution")).to_have_count(2)
    page.get_by_label("OOP", exact=True).fill("AA, QQ, JJ")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("#line")).to_contain_text("OOP (locked)")
    expect(page.locator("#line .step").first).to_contain_text("Check70%")


def test_a_mix_that_is_typed_after_painting_is_not_dropped_in_silence(locking):
    locking.get_by_role("button", name="Give it to every hand").click()
    type_mix(locking, 70, 30)
    locking.get_by_role("button", name="Solve again").click()
    expect(locking.locator("#lock [role=alert]")).to_contain_text("No hand has this mix yet")
    locking.get_by_role("button", name="Solve without it").click()
    expect(locking.locator("#line .step").first).to_contain_text("Check100%")


def test_a_job_that_is_taken_away_ends_for_the_page_that_watches_it(page):
    def serve(socket):
        socket.send(json.dumps({"type": "job", "state": "active", "version": 3}))
        socket.send(json.dumps({"type": "gone"}))

    page.route_web_socket("**/ws/jobs/*/", serve)
    page.goto("/study/solver/")
    page.evaluate(
        """async () => {
            const { watchJob } = await import("/static/jobs/watch.js");
            window.states = [];
            watchJob("any", (job) => states.push(job.state));
        }"""
    )
    page.wait_for_function("() => states.length === 2")
    assert page.evaluate("states") == ["active", "cancelled"]
