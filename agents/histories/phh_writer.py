"""Writes the Poker Hand History format."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from decimal import Decimal
from typing import Any

import tomli_w

from agents.cards.deck import format_cards
from agents.rules.betting import BOARD_SIZES, Kind
from agents.rules.hand import Hand


def write_phh(hand: Hand) -> str:
    """One hand, as a `.phh` file holds it."""
    return "".join(f"{key} = {_toml(value)}\n" for key, value in _fields(hand).items())


def write_phhs(hands: Iterable[Hand]) -> Iterator[str]:
    """The pieces of a `.phhs` file, a hand at a time."""
    return (write_section(hand, place) for place, hand in enumerate(hands, start=1))


def write_section(hand: Hand, place: int) -> str:
    return f"[{place}]\n{write_phh(hand)}\n"


def _toml(value: Any) -> str:
    # Lists stay on one line, as in published PHH files.
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def _money(chips: int | None, scale: int) -> int | Decimal:
    if chips is None:
        return Decimal("inf")
    return chips // scale if chips % scale == 0 else Decimal(chips) / scale


def _fields(hand: Hand) -> dict[str, Any]:
    setup = hand.setup

    def money(amounts: Iterable[int | None]) -> list[int | Decimal]:
        return [_money(chips, hand.scale) for chips in amounts]

    def forced(amounts: Sequence[int]) -> list[int | Decimal]:
        return money(amounts[::-1] if setup.seats == 2 else amounts)

    blinds = [blind or -post for blind, post in zip(setup.blinds, setup.posts, strict=True)]
    fields: dict[str, Any] = {
        "variant": "FT" if setup.is_limit else "NT",
        "ante_trimming_status": setup.trim_antes,
        "antes": forced(setup.antes),
        "blinds_or_straddles": forced(blinds),
    }
    if setup.is_limit:
        fields["small_bet"], fields["big_bet"] = money([setup.min_bet, setup.big_bet])
    else:
        fields["min_bet"] = _money(setup.min_bet, hand.scale)
    fields["starting_stacks"] = money(setup.stacks)
    fields["actions"] = list(_actions(hand))
    fields["players"] = [player.name for player in hand.players]
    if None in setup.stacks:
        fields["winnings"] = money(hand.winnings)
    else:
        by_seat = zip(hand.betting.stacks, hand.winnings, strict=True)
        fields["finishing_stacks"] = money(behind + won for behind, won in by_seat)
    return fields | _details(hand)


def _details(hand: Hand) -> dict[str, Any]:
    number = hand.number
    plain_number = number.isascii() and number.isdigit() and number[0] != "0" and len(number) < 19
    details: dict[str, Any] = {
        "hand": int(number) if plain_number else number,
        "venue": hand.venue,
        "table": hand.table,
        "currency": hand.currency,
    }
    if hand.played_at:
        moment = hand.played_at.astimezone(UTC)
        details |= {"year": moment.year, "month": moment.month, "day": moment.day}
        details["time"] = moment.time()
    if hand.setup.preflop_raises != 4:
        details["_preflop_raises"] = hand.setup.preflop_raises
    return {key: value for key, value in details.items() if value != ""}


def _actions(hand: Hand) -> Iterator[str]:
    def hole(seat: int) -> str:
        return format_cards(hand.holes[seat]).ljust(4, "?")

    def deal(street: int) -> str:
        return f"d db {format_cards(hand.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]])}"

    yield from (f"d dh p{seat + 1} {hole(seat)}" for seat in range(hand.setup.seats))
    street = 0
    for betting, action in hand.betting.steps:
        if betting.street > street:
            street += 1
            yield deal(street)
        wager = f"cbr {Decimal(_money(action.amount, hand.scale)):f}"
        yield f"p{betting.actor + 1} " + {Kind.FOLD: "f", Kind.CALL: "cc"}.get(action.kind, wager)
    for seat, showed in hand.showdown:
        # A muck gives up the pot, so a winner who did not show is written as showing nothing.
        unseen = " ????" if hand.winnings[seat] else ""
        yield f"p{seat + 1} sm{f' {hole(seat)}' if showed else unseen}"
    yield from map(deal, range(street + 1, BOARD_SIZES.index(len(hand.board)) + 1))
