import random

import pytest
from pokerkit import Automation, FixedLimitTexasHoldem, HandHistory, Mode, NoLimitTexasHoldem

from agents.cards.deck import format_cards
from agents.histories.phh_writer import write_phh
from agents.rules.betting import CALL, FOLD, raise_to
from agents.rules.deal import Deal
from agents.rules.hand import Player
from agents.rules.setup import Setup, Structure
from tests.hands import read_one

pytestmark = pytest.mark.slow

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
AUTOMATIONS = tuple(set(Automation) - BY_HAND)


def random_setup(rng):
    seats, limit = rng.randint(2, 10), rng.random() < 0.3
    blinds = [4, 2] if seats == 2 else [2, 4] + [0] * (seats - 2)
    if seats > 2 and rng.random() < 0.3:
        blinds[rng.choice([2, seats - 1])] = 8
    big_blind_ante = [4 * (blind == 4) for blind in blinds]
    antes, trim = rng.choice([[0] * seats, [3] * seats, big_blind_ante]), rng.random() < 0.5
    stacks = [rng.randint(1, rng.choice([12, 40, 400])) for _ in range(seats)]
    structure = Structure.FIXED_LIMIT if limit else Structure.NO_LIMIT
    return Setup(tuple(stacks), tuple(blinds), 4, structure, 8 * limit, tuple(antes), (), trim)


def pokerkit_game(setup):
    order = -1 if setup.seats == 2 else 1
    common = (AUTOMATIONS, setup.trim_antes, setup.antes[::order], setup.blinds[::order])
    if setup.is_limit:
        return FixedLimitTexasHoldem(*common, 4, 8, mode=Mode.TOURNAMENT)
    return NoLimitTexasHoldem(*common, 4, mode=Mode.TOURNAMENT)


def deal_board(oracle, deck):
    while oracle.can_burn_card("??"):
        oracle.burn_card("??")
        dealt = len(oracle.board_cards)
        oracle.deal_board(format_cards(deck[dealt : max(dealt + 1, 3)]))


def play_in_both(rng):
    setup = random_setup(rng)
    # A deck of few ranks makes many split pots.
    deck = tuple(rng.sample(range(rng.choice([0, 24]), 52), 25))
    players = tuple(Player(f"p{seat}", f"p{seat}") for seat in range(setup.seats))
    deal, game = Deal.start(setup, players, deck), pokerkit_game(setup)
    oracle = game(setup.stacks, setup.seats)
    for seat in range(setup.seats):
        oracle.deal_hole(format_cards(deal.hole(seat)), seat)
    deal_board(oracle, deck)
    while not (betting := deal.betting).is_over:
        assert (betting.actor, betting.street) == (oracle.actor_index, oracle.street_index)
        assert (betting.stacks, betting.bets) == (oracle.stacks, oracle.bets)
        assert betting.pot == oracle.total_pot_amount
        to_call, least, most = betting.legal
        assert to_call == oracle.checking_or_calling_amount
        assert least == (oracle.min_completion_betting_or_raising_to_amount or 0)
        assert most == (oracle.max_completion_betting_or_raising_to_amount or 0)
        if least and rng.random() < 0.35:
            action = raise_to(rng.choice([least, least, most, rng.randint(least, most)]))
            oracle.complete_bet_or_raise_to(action.amount)
        elif to_call and rng.random() < 0.3:
            action = FOLD
            oracle.fold()
        else:
            action = CALL
            oracle.check_or_call()
        deal = deal.after(action)
        deal_board(oracle, deck)
    assert not oracle.status
    return deal.finish(), game, oracle


@pytest.mark.parametrize("seed", range(5))
def test_agrees_move_by_move(seed):
    rng = random.Random(seed)
    for _ in range(300):
        hand, _, oracle = play_in_both(rng)
        assert list(hand.net) == oracle.payoffs
        shows = [op for op in oracle.operations if type(op).__name__ == "HoleCardsShowingOrMucking"]
        assert list(hand.showdown) == [(op.player_index, bool(op.hole_cards)) for op in shows]


def test_each_reads_the_others_phh():
    rng = random.Random(99)
    for _ in range(200):
        hand, game, oracle = play_in_both(rng)
        theirs = HandHistory.from_game_state(
            game, oracle, ante_trimming_status=hand.setup.trim_antes
        )
        assert read_one(theirs.dumps()).net == hand.net
        *_, replayed = HandHistory.loads(write_phh(hand))
        assert replayed.payoffs == list(hand.net)
