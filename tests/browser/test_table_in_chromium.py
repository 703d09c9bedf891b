import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import PHONE, faults
from tests.browser.test_in_chromium import call_down, my_turn, press, sit_down

pytestmark = pytest.mark.slow

COUNT_SOUNDS = """
window.sounds = 0;
for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
  const { start } = prototype;
  prototype.start = function (...times) { window.sounds += 1; start.apply(this, times); };
}
"""
# The equities on the felt, by the size of the board that they were shown with.
NOTE_EQUITIES = """() => {
  window.seen = {};
  const all = (selector) => [...document.querySelectorAll(selector)];
  new MutationObserver(() => {
    seen[all(".board .card").length] = all(".equity").map((each) => each.textContent);
  }).observe(document.getElementById("felt"), { childList: true, subtree: true });
}"""
PRESETS_FOR = """async (spot) => {
  const loaded = performance.getEntriesByType("resource").map((each) => each.name);
  const { presetsFor } = await import(loaded.find((name) => name.includes("/presets.")));
  return presetsFor(spot).map(({ label, chips }) => `${label} ${chips}`).join(", ");
}"""
CAPTIONS_OFF_THE_FELT = """() => {
  const felt = document.getElementById("felt").getBoundingClientRect();
  return [...document.querySelectorAll(".seat .caption")].filter((caption) => {
    caption.querySelector(".label").textContent = "Three of a kind";
    caption.querySelector(".equity").innerHTML = "33%<small> side 50%</small>";
    const { left, right } = caption.getBoundingClientRect();
    return left < felt.left || right > felt.right;
  }).length;
}"""


def presets(page):
    return page.locator("#presets button").evaluate_all(
        "(all) => all.map((each) => each.firstChild.textContent)"
    )


def test_sounds_follow_play_until_they_are_turned_off(page):
    page.add_init_script(COUNT_SOUNDS)
    sit_down(page, "always-call")
    assert my_turn(page)
    page.reload()
    assert my_turn(page)
    assert page.evaluate("sounds") == 0
    call_down(page)
    assert page.evaluate("sounds") > 0
    page.get_by_role("button", name="Sound").click()
    page.reload()
    expect(page.get_by_role("button", name="Sound", pressed=False)).to_be_visible()
    assert not my_turn(page)
    press(page, "n")
    assert my_turn(page)
    assert page.evaluate("sounds") == 0


def test_presets_suit_the_spot_and_are_edited_for_every_page(page):
    sit_down(page, "always-call")
    assert my_turn(page)
    for top_bet, pot, to_call, callers, is_raised, board, expected in [
        (10, 15, 10, 0, False, [], "2× 20, 2.5× 25, 3× 30, Pot 35"),
        (10, 35, 10, 2, False, [], "4× 40, 4.5× 45, 5× 50, Pot 55"),
        (20, 35, 20, 0, False, [], "2× 40, 2.5× 50, 3× 60, Pot 75"),
        (30, 75, 30, 1, True, [], "3.5× 105, 4× 120, 5× 150, Pot 135"),
        (0, 60, 0, 0, False, ["2c", "3c", "4c"], "⅓ 20, ½ 30, ¾ 45, Pot 60"),
    ]:
        scene = {"top_bet": top_bet, "pot": pot, "callers": callers, "is_raised": is_raised}
        spot = {"scene": scene | {"board": board, "big_blind": 10}, "legal": {"to_call": to_call}}
        assert page.evaluate(PRESETS_FOR, spot) == expected

    press(page, "c")
    assert my_turn(page)
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_role("button", name="Edit the presets").click()
    boxes = page.get_by_role("group", name="After the flop").get_by_role("textbox")
    for place, text in enumerate(["0.5", "lots", "3x", ""]):
        boxes.nth(place).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#postflop-error")).to_have_text(
        re.compile("“0.5” is not from 10% to 500%.*“lots” is not a size.*“3x” is not a share")
    )
    assert faults(page) == []
    page.get_by_role("button", name="Save").press("c")  # which is no shortcut here
    for place, text in enumerate(["2/3", " 62,5 % ", "150"]):
        boxes.nth(place).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(other.locator("#presets button")).to_have_count(4)
    assert presets(page) == presets(other) == ["⅔", "62.5%", "150%", "All-in"]
    page.keyboard.press("3")
    expect(page.locator("#raise")).to_contain_text("Bet 30")
    expect(page.locator(".board .card")).to_have_count(3)
    assert faults(page) == []

    other.get_by_role("button", name="Bet presets").click()
    other.get_by_role("button", name="Reset", exact=True).click()
    other.get_by_role("button", name="Save").click()
    expect(page.locator("#presets button")).to_have_count(5)
    assert presets(page) == ["⅓", "½", "¾", "Pot", "All-in"]


def test_an_all_in_shows_equities_street_by_street(page):
    sit_down(page, "always-call", "always-call", big_blinds=5)
    assert my_turn(page)
    page.evaluate(NOTE_EQUITIES)
    page.keyboard.press("5")
    press(page, "r")
    assert not my_turn(page)
    seen = page.evaluate("seen")
    for size in "034":
        shares = [int(each.strip("<>%")) for each in seen[size]]
        assert len(shares) == 3 and abs(sum(shares) - 100) <= 2
    assert seen["5"] == [""] * 3
    expect(page.locator("#log li", has_text="Equity:")).to_have_count(3)
    assert faults(page) == []


@pytest.mark.parametrize("rivals", [2, 6, 8])
def test_a_long_caption_stays_on_the_felt(page, rivals):
    sit_down(page, *["always-call"] * rivals)
    assert my_turn(page)
    assert page.evaluate(CAPTIONS_OFF_THE_FELT) == 0
    page.set_viewport_size(PHONE)
    assert page.evaluate(CAPTIONS_OFF_THE_FELT) == 0


def test_grades_are_optional_outlast_a_reload_and_lead_to_the_review(page):
    sit_down(page, "always-fold", big_blinds=5)
    expect(page.locator("#grades")).to_be_hidden()
    page.get_by_label("Grade each of my actions").check()
    while not my_turn(page):
        press(page, "n")
    page.keyboard.press("5")
    press(page, "r")
    expect(page.locator("#log")).to_contain_text(
        re.compile(r"Uncalled \d+ returned to Guest Guest wins 20")
    )
    expect(page.locator(".hero .grade")).to_contain_text("Last move:")
    grade = page.locator("#grades .grade").get_attribute("data-grade")
    page.reload()
    expect(page.locator("#grades .grade")).to_have_text(grade)
    assert faults(page) == []
    page.locator("#grades").get_by_role("link", name="Preflop: raise to").click()
    expect(page.locator("#analysis .grade")).to_have_text(grade)
    expect(page.locator("#log")).to_contain_text("bb returned to Guest")
