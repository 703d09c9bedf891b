"""What a holding has made of a board, and what it draws to, as players name them."""

from agents.cards.deck import Cards
from agents.cards.evaluator import RANK_BITS, Category, category_of, evaluate

MADE_HANDS = (
    *("straight flush", "quads", "full house", "flush", "straight", "set", "trips", "two pair"),
    *("overpair", "top pair", "middle pair", "weak pair", "ace high", "no pair", "plays the board"),
)
DRAWS = ("combo draw", "flush draw", "open-ended", "gutshot", "no draw")

_STRAIGHTS = [0b11111 << low for low in range(9)] + [0b1000000001111]


def made_hand_of(hole: Cards, board: Cards) -> str:
    """What the board makes alone does not count."""
    value, bare = evaluate(hole + board), evaluate(board)
    category, ranks = category_of(value), [card // 4 for card in board]
    high, low = max(hole) // 4, min(hole) // 4
    is_own = value > bare if category != Category.QUADS else category > category_of(bare)
    if category >= Category.STRAIGHT and is_own:
        return MADE_HANDS[Category.STRAIGHT_FLUSH - category]
    if category >= Category.STRAIGHT and value == bare:
        return "plays the board"
    paired = [rank for rank in {high, low} if rank in ranks or high == low]
    if category_of(bare) >= Category.TRIPS or not paired:
        return "ace high" if high == 12 else "no pair"
    if category == Category.TRIPS:
        return "set" if high == low else "trips"
    playing = [rank for rank in paired if (value >> 13 & RANK_BITS) >> rank & 1]
    if len(playing) == 2:
        return "two pair"
    above = len({rank for rank in ranks if rank > max(paired)})
    if not above:
        return "overpair" if high == low else "top pair"
    return "middle pair" if above == 1 and playing else "weak pair"


def draw_of(hole: Cards, board: Cards) -> str:
    """A draw must use the holding, and be to better than what is made. Two gaps count as open."""
    category = category_of(evaluate(hole + board))
    if len(board) == 5 or category >= Category.FLUSH:
        return "no draw"
    suits = [card % 4 for card in hole + board]
    has_flush_draw = any(suits.count(card % 4) == 4 for card in hole)
    outs = 0 if category == Category.STRAIGHT else len(_outs(hole + board) - _outs(board))
    if has_flush_draw:
        return "combo draw" if outs else "flush draw"
    return ("no draw", "gutshot", "open-ended")[min(outs, 2)]


def _outs(cards: Cards) -> set[int]:
    ranks = sum({1 << card // 4 for card in cards})
    return {run & ~ranks for run in _STRAIGHTS if (run & ~ranks).bit_count() == 1}
