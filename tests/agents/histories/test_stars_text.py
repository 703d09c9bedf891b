from datetime import UTC, datetime

import pytest

from agents.cards.deck import format_cards, parse_cards
from agents.histories.formats import read_history
from agents.histories.results import Failed, Skipped
from tests.agents.histories.samples import BLINDS, CASH, NETS, STARS, nets, only, stars

STEAL = "Cat: raises $4 to $6 / Ann: folds / Bob: folds / Uncalled bet ($4) returned to Cat"
ALL_IN = "Cat: raises $198 to $200 and is all-in / Ann: folds / Bob: calls $198 and is all-in"
BOARD = "*** FLOP *** [Kd 7s 2c] / *** TURN *** [Kd 7s 2c] [5h] / *** RIVER *** [Kd 7s 2c 5h] [3d]"
SHOWS = "Bob: shows [Ah Kh] / Cat: shows [Qs Qd]"
GG = "Poker Hand #RC41: Hold'em No Limit ($1/$2) - 2024/03/01 20:30:00"
RUN_IT_ONCE = CASH.replace("PokerStars", "Run It Once Poker")
FOUR = (200,) * 4


def test_reads_a_hand():
    hand = only(STARS)
    assert nets(hand) == NETS
    assert (hand.number, hand.venue, hand.table) == ("41", "PokerStars", "Lyra")
    assert (hand.currency, hand.hero, hand.showdown) == ("USD", 1, ((1, True), (2, True)))
    assert [format_cards(cards) for cards in hand.holes] == ["", "AhKh", "QsQd"]
    assert format_cards(hand.board) == "Kd7s2c5h3d"


@pytest.mark.parametrize(
    ("opening", "venue", "tournament"),
    [
        ("PokerStars Zoom Hand #41:  Hold'em No Limit ($1/$2)", "PokerStars", ""),
        ("PokerStars Home Game Hand #41: {Omaha fans}  Hold'em No Limit (1/2)", "PokerStars", ""),
        ("POKERSTARS GAME #41:  HOLD'EM NO LIMIT ($1/$2)", "PokerStars", ""),
        ("PokerStars Hand #41: No Limit Hold'em ($1/$2)", "PokerStars", ""),
        ("PokerStars Hand #41: Hold'em Pot Limit ($1/$2)", "PokerStars", ""),
        ("PokerStars Hand #41: 8-Game (Hold'em No Limit, $1/$2 USD)", "PokerStars", ""),
        (
            "PokerStars Hand #41: Tournament #7, $1+$1 USD Hold'em No Limit - Level I (1/2)",
            "PokerStars",
            "7",
        ),
        (
            "Poker Hand #TM41: Tournament #7, Omaholic Hold'em No Limit - Level1(1/2)",
            "GGPoker",
            "7",
        ),
        ("MPLPoker Hand #41: Hold'em No Limit (₹1/₹2)", "MPL Poker", ""),
    ],
)
def test_kinds_of_game(opening, venue, tournament):
    hand = only(STARS.replace(CASH, f"{opening} - 2024/03/01 15:30:00 ET"))
    assert (nets(hand), hand.venue, hand.tournament) == (NETS, venue, tournament)


@pytest.mark.parametrize("game", ["Hold'em Limit ($2/$4)", "HORSE (Hold'em Limit, $2/$4 USD)"])
def test_limit_stakes_are_the_bets(game):
    play = "Cat: raises $2 to $4 / Ann: folds / Bob: folds / Cat collected $5 from pot"
    setup = only(stars(play, "$5", header=f"PokerStars Hand #1: {game} - 2024/03/01 1:00:00")).setup
    assert (setup.is_limit, setup.min_bet, setup.big_bet) == (True, 2, 4)


@pytest.mark.parametrize(
    "time",
    [
        "2024/03/01 15:30:00 ET",
        "2024/03/01 - 15:30:00 (ET)",
        "2024/03/02 5:30:00 XYZ [2024/03/01 15:30:00 ET]",
        "2024/03/01 21:30:00 CET",
        "2024/03/01 20:30 UTC [2024/03/01 22:30 CET]",
        "2024/03/01 20:30:00",
    ],
)
def test_times_are_kept_in_utc(time):
    hand = only(STARS.replace("2024/03/01 15:30:00 ET", time))
    assert hand.played_at == datetime(2024, 3, 1, 20, 30, tzinfo=UTC)


@pytest.mark.parametrize(("symbol", "code"), [("€", "EUR"), ("£", "GBP"), ("¥", "CNY"), ("", "")])
def test_currencies(symbol, code):
    hand = only(STARS.replace(" USD", "").replace("$", symbol))
    assert (hand.currency, nets(hand)) == (code, NETS)


def test_thousands_separators_and_cents():
    play = "Cat: raises $1,248.10 to $1,250.10 / Ann: folds / Bob: calls $1,248.10 and is all-in"
    play += f" / {BOARD} / {SHOWS} / Bob collected $2,498.90 from pot"
    hand = only(stars(play, "$2,501.20 | Rake $2.30", stacks=(9, "1,250.10", "1,000,000")))
    assert (hand.scale, hand.net, hand.rake) == (100, (-100, 124_880, -125_010), 230)
    assert hand.setup.stacks == (900, 125_010, 100_000_000)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "two words",
            "a: b",
            "Ann: folds",
            "ends:",
            "[x] (y)",
            "/\\[Ah]",
            "Игрок",
            "玩家",
            "Ann2",
        ),
        *(
            "(9 in chips)",
            "Seat 1",
            "x collected 1",
            "***top***",
            " lead",
            "trail ",
            "no\xa0break\xa0",
            "Dealt to",
        ),
    ],
)
def test_names(name):
    hand = only(STARS.replace("Bob", name))
    assert nets(hand) == {"Ann": -1, name: 27, "Cat": -26}
    assert (hand.hero, hand.holes[1]) == (1, parse_cards("AhKh"))


@pytest.mark.parametrize(
    "line",
    [
        'Ann said, "Cat: folds"',
        'Ann said, "Bob: raises $50 to $70"',
        'Ann said, "x collected $53 from pot"',
        'Ann said, "*** SUMMARY ***"',
        f'Ann said, "{CASH}"',
        'Pokerweb [observer] said, "{"players":3}"',
        "Dan joins the table at seat #5",
        "Dan will be allowed to play after the button",
        "Ann leaves the table",
        "Ann: sits out",
        "Cat has timed out while disconnected",
        "Bob wins the $2.50 bounty for eliminating Cat",
    ],
)
def test_chat_and_table_talk_change_nothing(line):
    assert only(STARS.replace("Bob: bets", f"{line}\nBob: bets")) == only(STARS)


def test_those_sitting_out_are_not_dealt_in():
    out = "Seat 5: Dan ($80 in chips, $2.50 bounty) is sitting out\nDan: is sitting out\nAnn: posts"
    assert only(STARS.replace("Ann: posts", out)) == only(STARS)


@pytest.mark.parametrize(
    ("post", "reply", "lost", "dead"),
    [
        ("Cat: posts big blind $2", "Cat: checks", 2, 0),
        ("Cat: posts small & big blinds $3", "Cat: checks", 3, 1),
        ("Cat: posts small blind $1", "Cat: calls $2", 3, 1),
        ("Cat: posts small blind $1", "Cat: calls $1", 2, 0),
        ("Cat: posts missed blind $1 / Cat: posts big blind $2", "Cat: checks", 3, 1),
    ],
)
def test_missed_and_dead_blinds(post, reply, lost, dead):
    play = f"{reply} / Dan: raises $8 to $10 / Ann: folds / Bob: folds / Cat: folds"
    play += f" / Uncalled bet ($8) returned to Dan / Dan collected ${5 + lost} from pot"
    hand = only(stars(play, f"${5 + lost} | Rake $0", stacks=FOUR, posts=f"{BLINDS} / {post}"))
    assert (hand.net, hand.setup.antes) == ((-1, -2, -lost, 3 + lost), (0, 0, dead, 0))


@pytest.mark.parametrize("post", ["posts straddle $4", "straddle $4"])
def test_a_straddler_acts_last(post):
    play = "Dan: calls $4 / Ann: folds / Bob: folds / Cat: raises $8 to $12 / Dan: folds"
    play += " / Uncalled bet ($8) returned to Cat / Cat collected $11 from pot"
    hand = only(stars(play, "$11", stacks=FOUR, posts=f"{BLINDS} / Cat: {post}"))
    assert (hand.net, hand.setup.big_blind) == ((-1, -2, 7, -4), 2)


@pytest.mark.parametrize(
    ("antes", "net"),
    [
        ("Ann: posts the ante $1 / Bob: posts the ante $1 / Cat: posts the ante $1", (-2, -3, 5)),
        ("Bob: posts the ante $3", (-1, -5, 6)),
    ],
)
def test_antes_and_big_blind_antes(antes, net):
    text = stars(f"{STEAL} / Cat collected $8 from pot", "$8", posts=f"{antes} / {BLINDS}")
    assert only(text).net == net


def test_heads_up_the_button_posts_the_small_blind():
    posts = "Bob: posts small blind $1 / Ann: posts big blind $2"
    hand = only(stars("Bob: folds / Ann collected $2 from pot", "$2", stacks=(9, 9), posts=posts))
    assert (nets(hand), hand.setup.positions) == ({"Ann": 1, "Bob": -1}, ("BB", "BTN"))


def test_a_dead_small_blind():
    play = "Bob: folds / Cat: raises $4 to $6 / Ann: folds / Cat collected $4 from pot"
    hand = only(stars(play, "$4", posts="Ann: posts big blind $2"))
    assert (hand.net, hand.setup.positions) == ((-2, 0, 2), ("BB", "CO", "BTN"))


def test_a_short_big_blind_is_called_in_full():
    posts = "Ann: posts small blind $1 / Bob: posts big blind $1.50 and is all-in"
    play = f"Cat: calls $2 / Ann: folds / Uncalled bet ($0.50) returned to Cat / {BOARD} / {SHOWS}"
    hand = only(stars(f"{play} / Bob collected $4 from pot", "$4", stacks=(9, 1.5, 9), posts=posts))
    assert (hand.net, hand.setup.big_blind) == ((-100, 250, -150), 200)


@pytest.mark.parametrize(
    ("ending", "total"),
    [
        ("Uncalled bet ($4) returned to Cat / Cat collected $5 from pot", "$5"),
        ("Cat collected $5 from pot", "$5"),
        ("Cat collected $9 from pot", "$9"),
        ("Uncalled bet ($6) returned to Cat / Cat collected $3 from pot", "$3"),
    ],
)
def test_an_uncalled_bet_is_no_winnings_however_it_is_listed(ending, total):
    hand = only(stars(f"Cat: raises $4 to $6 / Ann: folds / Bob: folds / {ending}", total))
    assert (hand.net, hand.winnings, hand.rake) == ((-1, -2, 3), (0, 0, 5), 0)


def test_side_pots():
    play = "Cat: raises $198 to $200 and is all-in / Ann: calls $99 and is all-in"
    play += f" / Bob: calls $48 and is all-in / Uncalled bet ($100) returned to Cat / {BOARD}"
    play += f" / {SHOWS} / Ann: shows [Jc Js] / Cat collected $99 from side pot-1"
    play += " / Bob collected $148 from main pot"
    total = "$250 Main pot $148. Side pot $99. | Rake $3"
    assert only(stars(play, total, stacks=(100, 50, 200))).net == (-100, 98, -1)


def test_a_cap_is_a_limit_on_the_stacks():
    play = "Cat: raises $38 to $40 and has reached the cap / Ann: folds"
    play += f" / Bob: calls $38 and has reached the cap / {BOARD} / {SHOWS}"
    header = CASH.replace(" USD", " - $40 Cap -  USD")
    hand = only(stars(f"{play} / Bob collected $81 from pot", "$81", header=header))
    assert (hand.setup.stacks, hand.net, hand.currency) == ((40, 40, 40), (-1, 41, -40), "USD")


def test_run_twice():
    second = BOARD.replace("*** F", "*** SECOND F").replace("*** T", "*** SECOND T")
    second = second.replace("*** R", "*** SECOND R").replace("Kd 7s 2c", "8c 9c 2d")
    second = second.replace("5h", "4h").replace("3d", "Jd")
    first = second.replace("SECOND", "FIRST").replace("8c 9c 2d", "Kd 7s 2c")
    first = first.replace("4h", "5h").replace("Jd", "3d")
    play = f"{ALL_IN} / {first} / {second} / {SHOWS} / Bob collected $200 from pot"
    hand = only(stars(f"{play} / Cat collected $199 from pot", "$401 | Rake $2"))
    assert (hand.net, hand.other_boards) == ((-1, 0, -1), (parse_cards("8c9c2d4hJd"),))


@pytest.mark.parametrize(
    ("ending", "net"),
    [
        ("Bob cashed out the hand for $180 | Cash Out Fee $2", (-1, -20, -200)),
        ("Bob collected $399 from pot / Cat cashed out the hand for $210", (-1, 199, 10)),
        ("Cat: Receives Cashout ($90) / Bob collected $399 from pot", (-1, 199, -110)),
        ("Bob: Pays Cashout Risk ($90) / Bob collected $399 from pot", (-1, 109, -200)),
    ],
)
def test_cash_outs(ending, net):
    hand = only(stars(f"{ALL_IN} / {BOARD} / {SHOWS} / {ending}", "$401 | Rake $2"))
    assert (hand.net, hand.rake) == (net, 2)


def test_ggpoker_cash_drops_and_fees():
    play = f"Dealt to Ann  / Dealt to Bob [2c 7d] / {STEAL} / Cat collected $22 from pot"
    total = "$25 | Rake $2 | Jackpot $1 | Bingo $0 | Fortune $0 | Tax $0"
    hand = only(stars(play, total, header=GG, posts=f"Cash Drop to Pot : total $20 / {BLINDS}"))
    assert (hand.net, hand.setup.drop, hand.rake, hand.hero) == ((-1, -2, 20), 20, 3, 1)


def test_cards_from_a_fold_and_from_the_summary():
    text = STARS.replace("Ann: folds", "Ann: folds [9c]") + "Seat 3: Cat mucked [Qs Qd]\n"
    hand = only(text.replace("Cat: shows [Qs Qd] (a pair of Queens)", "Cat: mucks hand"))
    assert [format_cards(cards) for cards in hand.holes] == ["9c", "AhKh", "QsQd"]
    assert hand.shown == [1]


def test_winnings_that_only_the_summary_lists():
    assert nets(STARS.replace("Bob collected $53 from pot\n", "")) == NETS


def test_only_run_it_once_may_give_a_raise_as_what_it_adds():
    text = STARS.replace("to $20", "to $16")
    assert nets(text.replace(CASH, RUN_IT_ONCE)) == NETS
    assert only(text) == Failed(17, "Cat calls 10, but it is 6 to call")


def test_run_it_once_counts_a_splash_once():
    play = (
        f"STP added: $20 / {STEAL} / Cat collected $20 from side pot / Cat collected $25 from pot"
    )
    text = stars(play, "$25 | Rake $0", header=RUN_IT_ONCE, summary="Seat 3: Cat won $25")
    assert only(text).net == (-1, -2, 23)


def test_a_cancelled_hand_is_skipped():
    text = stars("Hand cancelled", "$0", posts="Ann: posts small blind $1")
    assert only(text) == Skipped("41", "the room cancelled the hand")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Bob: calls $4", "Bob: calls $3", 12, "Bob calls 3, but it is 4 to call"),
        ("Bob: calls $4", "Bob: checks", 12, "Bob checks, but it is 4 to call"),
        ("Bob: calls $4", "Bob: calls four", 12, "'calls four' is not an action that can be read"),
        ("Bob: calls $4", "Eve: calls $4", 12, "'Eve' acts, but has no seat"),
        ("$4 to $6", "$1 to $3", 10, "a bet or raise to 3 is below the minimum of 4"),
        ("$4 to $6", "$4 to $600", 10, "a bet or raise to 600 is above the maximum of 200"),
        ("Bob: bets $4", "Cat: bets $4", 14, "Cat acts out of turn: Bob is to act on the flop"),
        ("[Qs Qd]", "[Qs Kd]", 1, "the card Kd is dealt twice"),
        ("2c] [5h]", "2d] [5h]", 18, "these board cards do not follow from the street before"),
        ("pot $53", "pot $54", 1, "the file's total pot is 54, but the play makes 53"),
        ("ted $53", "ted $50", 1, "the play makes a pot of 53, but 50 is collected"),
        ("Bob coll", "Cat coll", 1, "the result recorded for Cat does not follow from the play"),
        ("3: Cat", "3: Bob", 5, "two players have the same name"),
        ("3: Cat", "2: Cat", 5, "seat 2 is listed twice"),
        ("03/01", "13/01", 1, "'2024/13/01 15:30:00 ET' is not a date and time"),
    ],
)
def test_a_fault_has_its_line_and_cause_and_the_rest_still_read(old, new, line, cause):
    before = STARS.count("\n")
    entries = list(read_history(STARS + STARS.replace(old, new) + STARS))
    assert entries == [only(STARS), Failed(before + line, cause), only(STARS)]


def test_a_last_hand_cut_off_anywhere_is_reported():
    for end in range(STARS.index(":") + 1, STARS.index("$53 | Rake") + 3):
        whole, cut = read_history(STARS + STARS[:end])
        assert (nets(whole), type(cut)) == (NETS, Failed)


def test_a_hand_without_its_first_line_is_reported_and_not_swallowed():
    entries = list(read_history(STARS + STARS.removeprefix(CASH + "\n") + STARS))
    lost = Failed(STARS.count("\n") + 1, "the start of this hand is missing")
    assert entries == [only(STARS), lost, only(STARS)]


def test_line_numbers_hold_through_a_long_file():
    *hands, last = read_history(STARS * 400 + STARS.replace("calls $4", "calls $3"))
    assert hands == [only(STARS)] * 400
    assert last.line == 400 * STARS.count("\n") + 12
