"""Reads the dealer's logs of the Annual Computer Poker Competition.

A log does not hold its game's definition. The competition's own are assumed: blinds of 50 and 100
with stacks of 20,000 in no-limit, and blinds of 5 and 10 in limit.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache, partial

from agents.cards.deck import parse_cards
from agents.errors import NotationError, PokerError, RuleError, quoted
from agents.histories.money import at_coarsest_scale, chips_of
from agents.histories.recorder import Recorder, named_player
from agents.histories.results import Entry, Piece, failure, other_game
from agents.histories.text import Blocks, lines_of, without_cell_marks
from agents.rules.course import FOLDS, MATCHES, RAISES_TO, WHOEVER
from agents.rules.hand import Hand
from agents.rules.setup import MAX_SEATS, Setup, Structure

MARK = re.compile(r'^[ \t"\ufeff]*(?:STATE:\d+:|# name/game/hands/seed )', re.I | re.M)

_STATE = re.compile(r"STATE:(\d{1,20}):([^:]*):([^:]*):([^:]*):(.*)", re.I)
_BETTING = re.compile(r"(?:[fck/]|[rb]\d{0,12})*")
_MOVE = re.compile(r"([fckrb])(\d*)")
_RESULT = re.compile(r"[-+]?\d{1,14}(?:\.\d{1,20})?")
_STACK = 20_000


def split_acpc(blocks: Blocks) -> Iterator[Piece]:
    match = game = ""
    for number, line in enumerate(lines_of(blocks), start=1):
        line = without_cell_marks(line.strip(" \t\ufeff"))
        if line[:6].upper() == "STATE:":
            yield partial(_read_line, number, line, match, game)
        elif line.lower().startswith("# name/game/hands/seed"):
            match, game = [*line.split()[2:4], "", ""][:2]
            # Every hand searches the game's name, so it must be short.
            game = game.lower().replace("\\", "/").rpartition("/")[2][:200]


def _read_line(line: int, text: str, match: str, game: str) -> Entry:
    try:
        found = _STATE.fullmatch(text)
        if not found:
            raise NotationError("the hand is cut off: it needs betting, cards, results and names")
        number, _, cards, *_ = found.groups()
        if toy := re.search("kuhn|leduc|omaha", game):
            return other_game(number, f"{toy[0].capitalize()} poker")
        if all(len(hole) == 2 for hole in cards.partition("/")[0].split("|")):
            return other_game(number, "a game with one hole card")
        return at_coarsest_scale(partial(_read, found, match[:200], game))
    except PokerError as error:
        return failure(error, line)


def _read(found: re.Match[str], match: str, game: str, scale: int) -> Hand:
    number, betting, cards, results, rest = found.groups()
    names, _, comment = rest.partition(" #")
    betting, (holes, *streets) = betting.lower(), cards.split("/")
    players = tuple([named_player(name.strip()) for name in names.split("|")])
    dealt, nets = holes.split("|"), results.split("|")
    if not len(players) == len(dealt) == len(nets):
        counts = f"{len(players)} names, {len(dealt)} hands and {len(nets)} results"
        raise NotationError(f"the hand is cut off or damaged: it has {counts}")
    if not _BETTING.fullmatch(betting) or len(betting) > 5_000 or betting.count("/") > 3:
        raise NotationError(f"{quoted(betting)} is not ACPC betting")
    if not all(map(_RESULT.fullmatch, nets)):
        raise NotationError(f"{quoted(results)} is not a result for each player")
    # Thirds of a chip are written rounded, and are rounded further here.
    net = [chips_of(round(Decimal(each), 2), scale) for each in nets]
    if 0 < abs(sum(net)) < len(net) and scale > 1:
        net[net.index(max(net))] -= sum(net)

    recorder = Recorder(
        _setup(min(len(players), MAX_SEATS + 1), _is_limit(betting, game, net, scale), scale),
        players,
        scale,
        [_hole(hole[:20]) for hole in dealt],
        parse_cards("".join(streets)),
    )
    if any(len(hole) not in (0, 2) for hole in recorder.holes):
        raise RuleError(f"{quoted(holes)} is not two cards for each player")
    script = _script(recorder.setup, betting, scale)
    course = recorder.play(script, False, lambda at, cause: RuleError(f"action {at + 1}: {cause}"))
    winnings = [won + spent for won, spent in zip(net, course.spent, strict=True)]
    if sum(net) or (len(course.live_seats) == 1 and max(winnings) != course.pot):
        raise RuleError(f"the results {quoted(results)} do not follow from ACPC blinds and stacks")
    recorder.check_winners(winnings)
    if len(course.live_seats) > 1:
        recorder.showdown = {seat: bool(recorder.holes[seat]) for seat in course.live_seats}
    return recorder.finish(
        winnings, number=number, venue="ACPC", table=match, played_at=_time(comment)
    )


_hole = lru_cache(maxsize=2**12)(parse_cards)


def _is_limit(betting: str, game: str, net: list[int], scale: int) -> bool:
    if "r" in betting or "b" in betting:
        return not any(map(str.isdigit, betting))
    if "limit" in game:
        return "nolimit" not in game
    return max(map(abs, net)) < 25 * scale and any(net)


@lru_cache(maxsize=32)
def _setup(seats: int, is_limit: bool, scale: int) -> Setup:
    stacks = [_STACK * scale] * seats
    if is_limit:
        return Setup.standard(stacks, 5 * scale, 10 * scale, Structure.FIXED_LIMIT)
    return Setup.standard(stacks, 50 * scale, 100 * scale)


def _script(setup: Setup, betting: str, scale: int) -> list[int]:
    """A no-limit raise is written as all that its player has put in since the deal."""
    script: list[int] = []
    earlier = top = 0
    for street, moves in enumerate(betting.split("/")):
        earlier, top = earlier + top, 0 if street else setup.big_blind
        for verb, amount in _MOVE.findall(moves):
            if verb in "rb":
                fixed = setup.big_bet if street > 1 else setup.min_bet
                top = int(amount) * scale - earlier if amount else top + fixed
                script += (WHOEVER, street, RAISES_TO, top)
            else:
                script += (WHOEVER, street, FOLDS if verb == "f" else MATCHES, 0)
    return script


def _time(comment: str) -> datetime | None:
    """Some logs follow each hand with the seconds since 1970."""
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"\d{9,10}(?:\.\d*)?", comment.strip()):
            return datetime.fromtimestamp(int(comment.partition(".")[0]), UTC)
    return None
