import pytest

from agents.histories.fingerprint import fingerprint
from tests.agents.histories.samples import ACPC, SAMPLES, STARS, only


@pytest.mark.parametrize("name", ["pokernow", "ohh", "phh"])
def test_a_hand_is_the_same_in_every_format(name):
    assert fingerprint(only(SAMPLES[name])) == fingerprint(only(STARS))


def test_stored_fingerprints_still_match():
    assert fingerprint(only(STARS)) == "7d1652b0ebe0bee659a81821c9f9a7c0"


def test_another_players_copy_is_the_same_hand():
    theirs = only(STARS.replace("Dealt to Bob [Ah Kh]", "Dealt to Ann [9c 4d]"))
    assert fingerprint(theirs) == fingerprint(only(STARS))


def test_the_unit_of_money_does_not_matter():
    in_cents = only(STARS.replace("Ann ($200", "Ann ($200.50"))
    assert (in_cents.scale, fingerprint(in_cents)) == (100, fingerprint(only(STARS)))


@pytest.mark.parametrize(
    ("old", "new"), [("#41", "#42"), ("15:30", "15:31"), ("Ann", "Amy"), ("3d", "3c")]
)
def test_another_hand_differs(old, new):
    assert fingerprint(only(STARS.replace(old, new))) != fingerprint(only(STARS))


def test_without_a_time_the_cards_tell_hands_apart():
    assert fingerprint(only(ACPC.replace("9c4d", "9c4c"))) != fingerprint(only(ACPC))
