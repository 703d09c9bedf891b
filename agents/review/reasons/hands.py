"""What players call a holding. What the board makes alone is never the holding's."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from agents.cards.deck import CLASS_OF, HOLDINGS, RANKS, SUITS, Cards, holding_of, unblocked
from agents.cards.evaluator import RANK_BITS, Category, category_of, evaluate, holding_values
from agents.cards.labels import RANK_WORDS, describe, plural
from agents.cards.ranges import CLASS_NAMES
from agents.strength.hand_classes import draw_of, made_hand_of

SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_WORDS = ("club", "diamond", "heart", "spade")
PAIRS = ("overpair", "top pair", "middle pair", "weak pair")
_UNPAIRED = ("ace high", "no pair")
_ACE = 12


def name_of(hole: Cards, board: Cards) -> str:
    """Return words such as `KJs`, `a set of sevens` or `ace high and a gutshot`."""
    if not board:
        return CLASS_NAMES[CLASS_OF[holding_of(hole)]]
    made, draw = _made(hole, board), _draw(hole, board)
    return f"{made} and {draw}" if draw else made


def outs_of(hole: Cards, board: Cards) -> int:
    """Return how many cards would complete the holding's draw."""
    if not board or draw_of(hole, board) == "no draw":
        return 0
    now = category_of(evaluate(hole + board))
    unseen = (card for card in range(52) if card not in hole + board)
    values = ((evaluate((*hole, *board, card)), evaluate((*board, card))) for card in unseen)
    drawn = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
    return sum(now < category_of(own) in drawn and own > bare for own, bare in values)


@lru_cache(maxsize=16)
def kinds_on(board: Cards) -> NDArray[np.str_]:
    """Return each holding's kind, such as `top pair` or `flush draw`, or its class if no board."""
    if not board:
        return np.array(CLASS_NAMES)[CLASS_OF]
    ranks, suits = np.divmod(HOLDINGS, 4)
    of_suit = np.bincount(np.array(board[:4]) % 4, minlength=4)[suits]
    has_four = (of_suit + (suits[:, :1] == suits[:, 1:]) == 3).any(axis=1)
    keys = (holding_values(board).astype(np.int64) * 169 + ranks @ (13, 1)) * 2 + has_four
    _, examples, places = np.unique(keys, return_index=True, return_inverse=True)
    possible = unblocked(board)
    kinds = [_kind(tuple(HOLDINGS[n].tolist()), board) if possible[n] else "" for n in examples]
    return np.array(kinds)[places]


def drawing_suits(hole: Cards, board: Cards) -> list[int]:
    """Return the suits in which the next card can make a flush, or a draw for this holding."""
    shared, own = ([card % 4 for card in cards] for cards in (board, hole + board))
    is_flop = len(board) == 3
    return [
        suit for suit in range(4) if shared.count(suit) > 1 or (is_flop and own.count(suit) > 2)
    ]


def with_signs(cards: str) -> str:
    """Return `K♥J♥` for `KhJh`. A class such as `KJs` stays as it is."""
    return cards.translate(str.maketrans(SUIT_SIGNS)) if len(cards) == 4 else cards


def _kind(hole: Cards, board: Cards) -> str:
    made = made_hand_of(hole, board)
    if made not in _UNPAIRED or (draw := draw_of(hole, board[:4])) == "no draw":
        return made
    if len(board) == 5:
        return "missed draw"
    return "flush draw" if draw in ("flush draw", "combo draw") else "straight draw"


def _made(hole: Cards, board: Cards) -> str:
    made, value = made_hand_of(hole, board), evaluate(hole + board)
    high, low = max(hole) // 4, min(hole) // 4
    ranks = [card // 4 for card in board]
    paired, kicker = (high, low) if high in ranks else (low, high)
    if len(board) == 5 and value == evaluate(board):
        return "a hand that plays the board"
    if made in _UNPAIRED:
        return f"{RANK_WORDS[high]} high"
    if made == "flush":
        return _flush(hole, board)
    if made == "set":
        return f"a set of {plural(high)}"
    if made == "two pair":
        return f"two pair ({plural(high)} and {plural(low)})"
    if made in ("trips", "top pair"):
        name = f"trip {plural(paired)}" if made == "trips" else "top pair"
        plays = (value & RANK_BITS) >> kicker & 1 and kicker not in ranks
        return f"{name} ({RANK_WORDS[kicker] if kicker else 'deuce'} kicker)" if plays else name
    if made in PAIRS:
        return _pair(paired, high == low, ranks, value)
    words = describe(hole, board).lower()
    return words if made in ("quads", "full house") else f"a {words}"


def _pair(rank: int, is_pocket: bool, board: list[int], value: int) -> str:
    if not (value >> 13 & RANK_BITS) >> rank & 1:
        return f"counterfeited {plural(rank)}"
    above = len({each for each in board if each > rank})
    if is_pocket:
        return f"pocket {plural(rank)}" if above else f"an overpair ({plural(rank)})"
    place = "second" if above == 1 else "bottom" if rank == min(board) else None
    return f"{place} pair ({plural(rank)})" if place else f"a pair of {plural(rank)}"


def _flush(hole: Cards, board: Cards) -> str:
    best, is_highest = _suited_card(hole, board)
    if is_highest:
        return "the nut flush"
    if any(card > best and card % 4 == best % 4 for card in board):
        return f"a flush (holding the {RANKS[best // 4]}{SUIT_SIGNS[SUITS[best % 4]]})"
    return f"{_a(best // 4)}-high flush"


def _suited_card(hole: Cards, board: Cards) -> tuple[int, bool]:
    """Return the best card held of the longest suit, and whether nobody can hold a better one."""
    suit = max(range(4), key=lambda each: sum(card % 4 == each for card in hole + board))
    best = max(card for card in hole if card % 4 == suit)
    return best, all(card in board for card in range(best + 4, 52, 4))


def _draw(hole: Cards, board: Cards) -> str:
    draw = draw_of(hole, board)
    if draw == "flush draw":
        return "the nut flush draw" if _suited_card(hole, board)[1] else "a flush draw"
    if draw == "open-ended":
        ranks = {card // 4 for card in hole + board}
        is_open = any({*range(low, low + 4)} <= ranks for low in range(_ACE - 3))
        return "an open-ended draw" if is_open else "a double gutshot"
    return "" if draw == "no draw" else f"a {draw}"


def _a(rank: int) -> str:
    return f"{'an' if RANK_WORDS[rank][0] in 'ae' else 'a'} {RANK_WORDS[rank]}"
