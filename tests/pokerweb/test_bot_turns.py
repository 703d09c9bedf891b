import time
from datetime import timedelta

import pytest
from django.utils import timezone

from agents.bots.triple import TripleBot
from agents.play.bot import Decision
from agents.rules.betting import CALL, FOLD, raise_to
from pokerweb.hands.models import StoredHand
from pokerweb.styles.models import Style
from pokerweb.tables.models import BotFault, Table
from pokerweb.tables.tasks import LATENESS_ALLOWED, act_for_overdue_bots, bot_turn


@pytest.fixture
def facing_a_raise(sit):
    Style.objects.update(time_budget=0.05)
    sitting = sit()
    sitting.let_bots_act()
    assert sitting.send("act", action="raise", amount=50) is None
    return sitting


def crash(*arguments):
    raise ZeroDivisionError("no idea")


def dawdle(*arguments):
    time.sleep(0.06 + LATENESS_ALLOWED)
    return Decision({CALL: 1})


@pytest.mark.parametrize(
    ("decide", "cause"),
    [(crash, "no idea"), (dawdle, "late"), (lambda *_: Decision({raise_to(51): 1}), "minimum")],
)
def test_a_faulty_bot_folds_and_the_admin_sees_it(
    facing_a_raise, monkeypatch, admin_client, decide, cause
):
    monkeypatch.setattr(TripleBot, "decide", decide)
    assert facing_a_raise.let_bots_act()["scene"]["over"]
    stored = StoredHand.objects.get()
    assert (stored.hand.actions[-1], stored.bots["policies"][-1]) == (FOLD, {"fallback": True})
    assert cause in admin_client.get("/admin/tables/botfault/").text


def test_a_faulty_bot_checks_when_that_is_free(sit, monkeypatch):
    monkeypatch.setattr(TripleBot, "decide", crash)
    sitting = sit()
    if sitting.dealer.state.human_seat == 0:  # the bot folds its small blind; in the next it is big
        sitting.call_down()
        sitting.send("next")
    assert len(sitting.call_down()["scene"]["board"]) == 5


def test_an_unanswered_turn_is_played_and_a_late_answer_dropped(facing_a_raise):
    asked = facing_a_raise.table.version
    act_for_overdue_bots()
    assert facing_a_raise.table.version == asked
    Table.objects.update(bot_due=timezone.now() - timedelta(seconds=1))
    act_for_overdue_bots()
    bot_turn(str(facing_a_raise.id), asked)
    assert facing_a_raise.table.version == asked + 1
    assert "no worker answered" in BotFault.objects.get().cause


def test_editing_a_style_changes_only_later_hands(facing_a_raise):
    Style.objects.filter(name="always-call").update(parameters={"fold": 1, "call": 0, "bet": 0})
    facing_a_raise.call_down()
    past = StoredHand.objects.get()
    assert FOLD not in past.hand.actions
    assert [style["parameters"]["call"] for style in past.bots["styles"] if style] == [1]
    facing_a_raise.send("next")
    assert facing_a_raise.dealer.state.chairs[1].style.parameters["fold"] == 1


def test_a_table_outlives_a_deleted_style(facing_a_raise):
    Style.objects.all().delete()
    facing_a_raise.call_down()
    assert facing_a_raise.send("next") is None
    assert facing_a_raise.call_down()["scene"]["over"]
    assert not BotFault.objects.exists()
