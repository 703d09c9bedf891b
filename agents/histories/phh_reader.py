"""Reads the Poker Hand History format (Kim 2024), with one hand or many to a file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from functools import lru_cache, partial
from operator import sub
from typing import Any
from zoneinfo import ZoneInfo

from agents.cards.deck import Cards, parse_cards
from agents.errors import NotationError, PokerError, RuleError, quoted
from agents.histories.money import SYMBOLS, at_coarsest_scale, chips_of
from agents.histories.phh_fields import fields_of
from agents.histories.phh_sections import Section, sections
from agents.histories.recorder import (
    MAX_ACTIONS,
    Recorder,
    named_player,
    with_cards,
)
from agents.histories.results import Entry, Piece, Skipped, failure, other_game
from agents.histories.text import Blocks, blocks_of
from agents.histories.zones import ZONES
from agents.rules.betting import BOARD_SIZES
from agents.rules.course import FOLDS, MATCHES, RAISES_TO, WHOEVER
from agents.rules.engine import RIVER
from agents.rules.hand import Hand, Player
from agents.rules.setup import Setup, Structure

VARIANTS = {"NT": Structure.NO_LIMIT, "FT": Structure.FIXED_LIMIT}
_OTHER_GAMES = {
    "NS": "short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha high-low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_AMOUNT = re.compile(r"(?:\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(?:e[+-]?\d{1,2})?")
_TEXT_FIELDS = {
    "currency": "currency",
    "venue": "venue",
    "table": "table",
    "tournament": "_tournament",
}
_CURRENCIES = {symbol: code for code, symbol in SYMBOLS.items()}
_HOLE, _BOARD, _SHOW, _MUCK, _NOTHING = range(10, 15)


def read_phh(text: str) -> Iterator[Entry]:
    """An entry for each hand, in order. A hand that fails does not stop the rest."""
    return (piece() for piece in split_phh(blocks_of(text)))


def split_phh(blocks: Blocks) -> Iterator[Piece]:
    return (partial(_read_section, section) for section in sections(blocks))


def _read_section(section: Section) -> Entry:
    try:
        return _read_fields(fields_of(section), section.label)
    except PokerError as error:
        return failure(error, section.line)
    except (ValueError, ArithmeticError):
        return failure(NotationError("not valid PHH: a number is too long"), section.line)


def _read_fields(fields: dict[str, Any], label: str) -> Hand | Skipped:
    number = str(fields.get("hand", label))[:200]
    variant = str(_required(fields, "variant")).strip().upper()
    if variant in _OTHER_GAMES:
        return other_game(number, _OTHER_GAMES[variant])
    if variant not in VARIANTS:
        raise NotationError(f"{quoted(variant)} is not a PHH variant: hold'em is 'NT' or 'FT'")
    actions = _list(fields, "actions")
    if len(actions) > MAX_ACTIONS:
        raise NotationError(f"a hand may have at most {MAX_ACTIONS:,} actions")
    # Money that is shared out here is shared to the cent, even where every bet is whole.
    is_money = bool(fields.get("currency") or fields.get("currency_symbol"))
    scale = 100 if is_money and not _has_a_result(fields) else 1
    return at_coarsest_scale(partial(_read, fields, VARIANTS[variant], number), scale)


def _has_a_result(fields: dict[str, Any]) -> bool:
    has_winnings = "winnings" in fields and any(_list(fields, "winnings"))
    return has_winnings or "finishing_stacks" in fields


def _read(fields: dict[str, Any], structure: Structure, number: str, scale: int) -> Hand:
    setup = _setup(fields, structure, scale)
    recorder = Recorder(setup, _players(fields, setup.seats), scale, [()] * setup.seats)
    if "_other_boards" in fields:
        boards = _list(fields, "_other_boards")[:10]
        recorder.other_boards = tuple(parse_cards(str(board)) for board in boards)
    _play(recorder, _list(fields, "actions"), tolerant=fields.get("_room_rules") is True)
    cash_outs = _amounts(fields, "_cash_outs", setup.seats, scale) if "_cash_outs" in fields else []
    winnings = _winnings(recorder, fields, cash_outs)
    details: dict[str, Any] = {
        name: str(fields.get(key, ""))[:200] for name, key in _TEXT_FIELDS.items()
    }
    if not details["currency"] and "currency_symbol" in fields:
        details["currency"] = _CURRENCIES.get(str(fields["currency_symbol"]), "")
    if cash_outs:
        details |= {
            "cash_outs": tuple(cash_outs),
            "rake": _chips(fields.get("_rake", 0), "_rake", scale),
        }
    unclaimed = parse_cards(str(fields["_unclaimed"])) if "_unclaimed" in fields else ()
    return recorder.finish(
        winnings,
        number=number,
        played_at=_played_at(fields),
        hero=_hero(recorder, fields),
        unclaimed=unclaimed if len(unclaimed) == 2 else (),
        **details,
    )


def _hero(recorder: Recorder, fields: dict[str, Any]) -> int | None:
    seats = range(recorder.setup.seats)
    return next((seat for seat in seats if fields.get("_hero") == seat + 1), None)


def _required(fields: dict[str, Any], name: str) -> Any:
    if name not in fields:
        raise NotationError(f"the field '{name}' is missing")
    return fields[name]


def _list(fields: dict[str, Any], name: str, length: int | None = None) -> list[Any]:
    values = _required(fields, name)
    if not isinstance(values, list):
        raise NotationError(f"'{name}' must be a list in square brackets")
    if length is not None and len(values) != length:
        raise NotationError(f"'{name}' has {len(values)} entries for {length} players")
    return values


def _chips(value: Any, name: str, scale: int) -> int:
    if type(value) is not int and not (type(value) is Decimal and value.is_finite()):
        raise NotationError(f"{quoted(value)} in '{name}' is not an amount")
    return chips_of(value, scale)


def _amounts(fields: dict[str, Any], name: str, seats: int, scale: int) -> list[int]:
    return [_chips(value, name, scale) for value in _list(fields, name, seats)]


def _is_unknown(value: Any) -> bool:
    return isinstance(value, Decimal) and value.is_infinite() and value > 0


def _setup(fields: dict[str, Any], structure: Structure, scale: int) -> Setup:
    def by_seat(name: str) -> list[int]:
        amounts = _amounts(fields, name, len(stacks), scale)
        return amounts[::-1] if len(stacks) == 2 else amounts

    def single(name: str) -> int:
        return _chips(
            fields.get(name, 0) if name[0] == "_" else _required(fields, name), name, scale
        )

    stacks = tuple(
        None if _is_unknown(value) else _chips(value, "starting_stacks", scale)
        for value in _list(fields, "starting_stacks")
    )
    forced, limit = by_seat("blinds_or_straddles"), structure is Structure.FIXED_LIMIT
    return Setup(
        stacks=stacks,
        blinds=tuple([max(amount, 0) for amount in forced]),
        posts=tuple([max(-amount, 0) for amount in forced]),
        antes=tuple(by_seat("antes")),
        min_bet=single("small_bet" if limit else "min_bet"),
        big_bet=single("big_bet") if limit else 0,
        structure=structure,
        trim_antes=fields.get("ante_trimming_status") is True,
        preflop_raises=3 if fields.get("_preflop_raises") == 3 else 4,
        drop=single("_drop"),
        nominal_blind=single("_nominal_blind"),
    )


def _players(fields: dict[str, Any], seats: int) -> tuple[Player, ...]:
    names, identities = (
        _list(fields, key, seats) if key in fields else [""] * seats
        for key in ("players", "_identities")
    )
    return tuple(
        named_player(str(names[seat]) or f"p{seat + 1}", str(identities[seat]))
        for seat in range(seats)
    )


def _play(recorder: Recorder, actions: list[Any], tolerant: bool) -> None:
    def blame(place: int, cause: object) -> PokerError:
        words = " ".join(str(actions[place]).partition("#")[0].lower().split())
        return RuleError(f"action {place + 1}, {quoted(words)}: {cause}")

    script: list[int] = []
    places, street, holes = [], 0, recorder.holes
    for place, text in enumerate(actions):
        try:
            kind, seat, value = _action(str(text), recorder.scale)
            if seat >= len(holes):
                raise NotationError(f"there is no player 'p{seat + 1}'")
            if kind < _HOLE:
                if recorder.showdown:
                    raise RuleError("the showdown has begun, so the betting is over")
                script += (seat, street, kind, value)
                places.append(place)
            elif kind == _BOARD:
                recorder.board += value
                street = sum(len(recorder.board) >= size for size in BOARD_SIZES[1:])
            elif kind == _MUCK:
                recorder.showdown.setdefault(seat, False)
                recorder.mucked += [seat] * (seat not in recorder.mucked)
            elif kind != _NOTHING:
                holes[seat] = with_cards(holes[seat], value or (), recorder.players[seat].name)
                if kind == _SHOW:
                    showed = value is None or len(value) == 2
                    recorder.showdown[seat] = showed or recorder.showdown.get(seat, False)
        except PokerError as error:
            raise blame(place, error) from None
    if street == RIVER and RIVER not in script[1::4] and not any(recorder.setup.stacks):
        # With unknown stacks, an all-in shows only as a river that nobody acts on.
        folded = {
            seat for seat, kind in zip(script[::4], script[2::4], strict=True) if kind == FOLDS
        }
        live = [hole for seat, hole in enumerate(holes) if seat not in folded]
        if all(len(hole) == 2 for hole in live):
            script += (WHOEVER, RIVER, MATCHES, 0) * len(live)
            places += [len(actions) - 1] * len(live)
    course = recorder.play(script, tolerant, lambda move, cause: blame(places[move], cause))
    if len(course.live_seats) > 1:
        for seat in course.live_seats:  # a file may leave the showdown out
            recorder.showdown.setdefault(seat, len(holes[seat]) == 2)


@lru_cache(maxsize=2**14)
def _action(text: str, scale: int) -> tuple[int, int, Any]:
    """A script's wording or another kind, a seat and a value."""

    def seat(word: str) -> int:
        if not re.fullmatch(r"p[1-9]\d?", word):
            raise NotationError(f"there is no player {quoted(word)}")
        return int(word[1:]) - 1

    match text.partition("#")[0].lower().split():
        case []:
            return _NOTHING, 0, None
        case ["d", "dh", player, *cards] if cards:
            return _HOLE, seat(player), _known_cards(cards)
        case ["d", "db", *cards] if cards:
            return _BOARD, 0, parse_cards("".join(cards))
        case [player, "f"]:
            return FOLDS, seat(player), 0
        case [player, "cc"]:
            return MATCHES, seat(player), 0
        case [player, "cbr", amount] if _AMOUNT.fullmatch(amount):
            return RAISES_TO, seat(player), chips_of(Decimal(amount), scale)
        case [player, "sm"]:
            return _MUCK, seat(player), None
        case [player, "sm", *cards]:
            return _SHOW, seat(player), None if cards == ["-"] else _known_cards(cards)
    raise NotationError("this is not a PHH action for hold'em")


def _known_cards(words: list[str]) -> Cards:
    return parse_cards(re.sub(r"\?[?cdhs]|[2-9tjqka]\?", "", "".join(words)))


def _winnings(recorder: Recorder, fields: dict[str, Any], cash_outs: list[int]) -> tuple[int, ...]:
    """As recorded, where that follows from the play. What is missing from the pot is rake."""
    course, stacks = recorder.course, recorder.setup.stacks
    seats = len(stacks)
    if "finishing_stacks" in fields and None not in stacks:
        if _shares_thirds(fields):
            return recorder.pay_out()
        recorded = _amounts(fields, "finishing_stacks", seats, recorder.scale)
        for seat, stack in enumerate(stacks):
            recorded[seat] += (
                course.spent[seat] - (stack or 0) - (cash_outs[seat] if cash_outs else 0)
            )
    elif "winnings" in fields and (any(_list(fields, "winnings", seats)) or cash_outs):
        recorded = _amounts(fields, "winnings", seats, recorder.scale)
        # Some rooms count an uncalled bet among the winnings, and PartyPoker always does.
        if sum(recorded) > course.pot or _is_from_partypoker(fields):
            from_pot = list(map(sub, recorded, course.returned))
            recorded = from_pot if min(from_pot) >= 0 else recorded
    else:
        return recorder.pay_out()
    recorder.check_winners(recorded)
    if not (0 if cash_outs else course.pot) <= 2 * sum(recorded) <= 2 * course.pot:
        raise RuleError("the recorded result does not add up to the pot")
    return tuple(recorded)


def _is_from_partypoker(fields: dict[str, Any]) -> bool:
    return str(fields.get("venue")).lower().startswith("party")


def _shares_thirds(fields: dict[str, Any]) -> bool:
    """Whether a whole pot was shared in fractions that have no end, and that no room pays."""
    with suppress(TypeError, ArithmeticError):
        finishing = fields["finishing_stacks"]
        is_endless = any(round(each, 8) != round(each, 7) for each in finishing)
        return is_endless and abs(sum(finishing) - sum(fields["starting_stacks"])) < 1e-6
    return False


def _played_at(fields: dict[str, Any]) -> datetime | None:
    try:
        day = date(fields["year"], fields["month"], fields["day"])
        moment = datetime.combine(day, fields.get("time", time()), UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    with suppress(KeyError, TypeError, ValueError, OSError, OverflowError):
        zone = fields.get("time_zone") or fields["time_zone_abbreviation"]
        return moment.replace(tzinfo=ZoneInfo(ZONES.get(zone, zone))).astimezone(UTC)
    return moment
