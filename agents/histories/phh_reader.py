"""Reads the Poker Hand History format (Kim 2024), with one hand or many to a file."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from agents.cards.deck import Cards, parse_cards
from agents.errors import NotationError, PokerError, RuleError, quoted
from agents.histories.phh_sections import MAX_HAND_LENGTH, Section, sections
from agents.histories.recorder import Recorder
from agents.histories.results import Entry, Failed, Skipped
from agents.rules.betting import CALL, FOLD, WagerError, raise_to
from agents.rules.hand import Hand, Player
from agents.rules.setup import MAX_CHIPS, Setup, Structure

MAX_ACTIONS = 1_000
MAX_DECIMALS = 8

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
_BOOLEAN = re.compile(r"^[ \t]*ante_trimming_status *= *\w+", re.MULTILINE | re.IGNORECASE)
_AMOUNT = re.compile(r"(?:\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(?:e[+-]?\d{1,2})?")
_MONEY_FIELDS = (
    "antes",
    "blinds_or_straddles",
    "starting_stacks",
    "min_bet",
    "small_bet",
    "big_bet",
)


def read_phh(text: str) -> Iterator[Entry]:
    """An entry for each hand, in order. A hand that fails does not stop the rest."""
    return map(read_section, sections(text))


def read_section(section: Section) -> Entry:
    line = section.line
    try:
        text = "\n".join(section.lines)
        if len(text) > MAX_HAND_LENGTH:
            raise NotationError(f"a hand may be at most {MAX_HAND_LENGTH:,} characters long")
        fields = tomllib.loads(
            _BOOLEAN.sub(lambda found: found[0].lower(), text), parse_float=Decimal
        )
        return _read_fields({key.lower(): value for key, value in fields.items()}, section.label)
    except PokerError as error:
        return Failed(line, str(error))
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        offset = min(int(found[1]), len(section.lines)) - 1 if found else 0
        where = f" in {quoted(section.lines[offset].strip())}" if found else ""
        hint = ": use straight quotes" if re.search("[‘’“”]", section.lines[offset]) else ""
        return Failed(line + offset, f"not valid PHH: {cause[:200].lower()}{where}{hint}")


def _read_fields(fields: dict[str, Any], label: str) -> Hand | Skipped:
    number = str(fields.get("hand", label))
    variant = str(_required(fields, "variant")).strip().upper()
    if variant in _OTHER_GAMES:
        return Skipped(number, f"{_OTHER_GAMES[variant]} is not Texas hold'em")
    if variant not in VARIANTS:
        raise NotationError(f"{quoted(variant)} is not a PHH variant: hold'em is 'NT' or 'FT'")
    actions = [str(text).partition("#")[0].lower().split() for text in _list(fields, "actions")]
    if len(actions) > MAX_ACTIONS:
        raise NotationError(f"a hand may have at most {MAX_ACTIONS:,} actions")
    scale = _scale(fields, actions)
    setup = _setup(fields, VARIANTS[variant], scale)
    recorder = Recorder(setup, _players(fields, setup.seats))
    for place, words in enumerate(actions, start=1):
        try:
            _apply(recorder, words, scale)
        except PokerError as error:
            cause = error.worded(scale) if isinstance(error, WagerError) else error
            raise RuleError(f"action {place}, {quoted(' '.join(words))}: {cause}") from None
    return replace(
        _finish(recorder, fields, scale),
        scale=scale,
        currency=str(fields.get("currency", "")),
        number=number,
        venue=str(fields.get("venue", "")),
        table=str(fields.get("table", "")),
        played_at=_played_at(fields),
    )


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


def _money(value: Any, name: str) -> Decimal:
    if type(value) not in (int, Decimal) or not Decimal(value).is_finite():
        raise NotationError(f"{quoted(value)} in '{name}' is not an amount")
    if not -MAX_CHIPS <= value <= MAX_CHIPS:
        raise NotationError(f"{quoted(value)} in '{name}' is above the limit of {MAX_CHIPS:,}")
    # Files written from binary floats carry noise such as 0.30000000000000004.
    return round(Decimal(value), MAX_DECIMALS)


def _is_unknown(value: Any) -> bool:
    return isinstance(value, Decimal) and value.is_infinite() and value > 0


def _scale(fields: dict[str, Any], actions: list[list[str]]) -> int:
    """Chips to the unit: 1 for whole amounts, and otherwise cents or as much finer as is needed."""
    wagers = [words[-1] for words in actions if "cbr" in words and _AMOUNT.fullmatch(words[-1])]
    amounts = [_money(Decimal(wager), "actions") for wager in wagers]
    names = list(_MONEY_FIELDS)
    if not _splits_a_chip(fields):
        names += ["finishing_stacks", "winnings"]
    for name in names:
        values = fields.get(name, [])
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, Decimal) and not _is_unknown(value):
                amounts.append(_money(value, name))
    places = max((-int(amount.normalize().as_tuple().exponent) for amount in amounts), default=0)
    return 1 if places <= 0 else int(10 ** max(places, 2))


def _splits_a_chip(fields: dict[str, Any]) -> bool:
    """Whether any fractions in the result come from sharing a pot evenly, as nothing was raked."""
    try:
        return bool(abs(sum(fields["finishing_stacks"]) - sum(fields["starting_stacks"])) < 1e-6)
    except (KeyError, TypeError, ArithmeticError):
        return False


def _setup(fields: dict[str, Any], structure: Structure, scale: int) -> Setup:
    def chips(value: Any, name: str) -> int:
        return int(_money(value, name) * scale)

    def by_seat(name: str) -> list[int]:
        amounts = [chips(value, name) for value in _list(fields, name, len(stacks))]
        return amounts[::-1] if len(stacks) == 2 else amounts

    def single(name: str) -> int:
        return chips(_required(fields, name), name)

    stacks = tuple(
        None if _is_unknown(value) else chips(value, "starting_stacks")
        for value in _list(fields, "starting_stacks")
    )
    forced, limit = by_seat("blinds_or_straddles"), structure is Structure.FIXED_LIMIT
    return Setup(
        stacks=stacks,
        blinds=tuple(max(amount, 0) for amount in forced),
        posts=tuple(max(-amount, 0) for amount in forced),
        antes=tuple(by_seat("antes")),
        min_bet=single("small_bet" if limit else "min_bet"),
        big_bet=single("big_bet") if limit else 0,
        structure=structure,
        trim_antes=fields.get("ante_trimming_status") is True,
        preflop_raises=3 if fields.get("_preflop_raises") == 3 else 4,
    )


def _players(fields: dict[str, Any], seats: int) -> tuple[Player, ...]:
    given = _list(fields, "players", seats) if "players" in fields else [""] * seats
    names = [str(name) or f"p{seat + 1}" for seat, name in enumerate(given)]
    return tuple(Player(name, name) for name in names)


def _apply(recorder: Recorder, words: list[str], scale: int) -> None:
    def seat(word: str) -> int:
        if not re.fullmatch(r"p[1-9]\d?", word) or int(word[1:]) > recorder.betting.setup.seats:
            raise NotationError(f"there is no player {quoted(word)}")
        return int(word[1:]) - 1

    match words:
        case []:
            pass
        case ["d", "dh", player, *cards] if cards:
            recorder.deal_hole(seat(player), _known_cards(cards))
        case ["d", "db", *cards] if cards:
            recorder.deal_board(parse_cards("".join(cards)))
        case [player, "f"]:
            recorder.act(seat(player), FOLD)
        case [player, "cc"]:
            recorder.act(seat(player), CALL)
        case [player, "cbr", amount] if _AMOUNT.fullmatch(amount):
            recorder.act(seat(player), raise_to(int(_money(Decimal(amount), "actions") * scale)))
        case [player, "sm"]:
            recorder.muck(seat(player))
        case [player, "sm", *cards]:
            recorder.show(seat(player), None if cards == ["-"] else _known_cards(cards))
        case _:
            raise NotationError("this is not a PHH action for hold'em")


def _known_cards(words: list[str]) -> Cards:
    return parse_cards(re.sub(r"\?[?cdhs]|[2-9tjqka]\?", "", "".join(words)))


def _finish(recorder: Recorder, fields: dict[str, Any], scale: int) -> Hand:
    betting, recorded = recorder.betting, None
    seats = betting.setup.seats
    if "finishing_stacks" in fields and None not in betting.setup.stacks:
        finishing = _list(fields, "finishing_stacks", seats)
        recorded = [
            _money(value, "finishing_stacks") * scale - behind
            for value, behind in zip(finishing, recorder.stacks_behind(), strict=True)
        ]
    elif "winnings" in fields and any(winnings := _list(fields, "winnings", seats)):
        recorded = [_money(value, "winnings") * scale for value in winnings]
    return recorder.finish(recorded)


def _played_at(fields: dict[str, Any]) -> datetime | None:
    try:
        day = date(fields["year"], fields["month"], fields["day"])
        moment = datetime.combine(day, fields.get("time", time()), UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    with suppress(KeyError, TypeError, ValueError, OSError, OverflowError):
        return moment.replace(tzinfo=ZoneInfo(fields["time_zone"])).astimezone(UTC)
    return moment
