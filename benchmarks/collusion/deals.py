"""Six-handed deals, with what the bots read in them worked out once for many tables."""

from pathlib import Path

import numpy as np

from agents.bots.formula import fill_readings
from agents.cards.deck import CARD_MASKS, HOLDING_COUNT, HOLDING_MASKS, HOLDING_OF
from agents.cards.evaluator import value_of_mask
from agents.kernels import Floats, Ints, Record, kernel
from agents.rules.engine import FLOP, PREFLOP, RIVER
from agents.solving.blueprint.library import card_buckets
from agents.solving.blueprint.lookup import Lookup, shipped_lookup
from agents.solving.blueprint.mapping import NONE
from agents.solving.blueprint.playouts import DEAL, finest_bucket
from agents.solving.blueprint.textures import texture_of_mask
from agents.strength.features import features

SEATS, DEALS = 6, 20_000

_READ = np.dtype(
    [
        ("deck", np.int8, 5 + 2 * SEATS),
        ("value", np.int32, SEATS),
        ("bucket", np.uint8, (RIVER + 1, SEATS)),
        ("texture", np.uint8, RIVER + 1),
        ("top", np.float32, (RIVER + 1, SEATS)),  # the share of holdings that are better
        ("outs", np.float32, (RIVER + 1, SEATS)),
    ]
)


def stored_deals(seed: int, folder: Path) -> Record:
    path = folder / f"deals-{seed}-{_READ.itemsize}.npy"  # so that another layout is not read
    if not path.exists():
        np.save(path, new_deals(DEALS, np.random.default_rng(seed)))
    return np.load(path)


def new_deals(count: int, rng: np.random.Generator) -> Record:
    deals = np.zeros(count, _READ)
    deals["deck"] = rng.permuted(np.tile(np.arange(52), (count, 1)), axis=1)[:, : 5 + 2 * SEATS]
    holdings = HOLDING_OF[deals["deck"][:, 5::2], deals["deck"][:, 6::2]]
    deals["top"][:, PREFLOP] = features(()).top[holdings]
    deals["bucket"][:, PREFLOP] = card_buckets().table(PREFLOP)[0][holdings]
    scratch = np.zeros(1, DEAL), np.zeros(HOLDING_COUNT, np.int32), np.zeros((2, SEATS))
    _read(deals, holdings, HOLDING_MASKS[holdings], shipped_lookup(), *scratch)
    return deals


@kernel
def _read(
    deals: Record,
    holdings: Ints,
    holes: Ints,
    lookup: Lookup,
    scratch: Record,
    rivals: Ints,
    readings: Floats,
) -> None:
    for row in range(len(deals)):
        deal, cards = deals[row], scratch[0]
        board = CARD_MASKS[deal.deck[0]] | CARD_MASKS[deal.deck[1]]
        for street in range(FLOP, RIVER + 1):
            board |= CARD_MASKS[deal.deck[street + 1]]
            cards.board[street], cards.row[street], cards.ranked = board, NONE, False
            deal.texture[street] = texture_of_mask(board, cards.board[street - 1])
            fill_readings(board, holes[row], rivals, readings)
            for seat in range(SEATS):
                deal.top[street, seat], deal.outs[street, seat] = (
                    readings[0, seat],
                    readings[1, seat],
                )
                deal.bucket[street, seat] = finest_bucket(
                    lookup, cards, street, holdings[row, seat]
                )
                deal.value[seat] = value_of_mask(holes[row, seat] | board)
