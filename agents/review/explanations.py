"""Why a decision got its grade, in sentences that are built from the annotation's own figures."""

from collections.abc import Iterator

from agents.review.annotation import Annotation, Wager
from agents.review.verdicts import doing, verdict

_DRAWS = {"open-ended": "an open-ended draw"}
_KINDS = {"set": "sets", "overpair": "overpairs", "no pair": "unpaired hands", "flush": "flushes"}
_KINDS |= {"straight": "straights", "full house": "full houses", "weak pair": "weak pairs"}
_KINDS |= {"plays the board": "hands that play the board", "straight flush": "straight flushes"}
_CLEAR_EDGE, _CLEAR_NUTS, _CLEAR_BLOCKING = 0.05, 0.05, 0.08


def explain(found: Annotation) -> tuple[str, ...]:
    parts = (_width, _price, _wager, _blockers, _ranges, _unusual)
    reasons = (sentence[0].upper() + sentence[1:] for part in parts for sentence in part(found))
    return verdict(found), *reasons


def _width(found: Annotation) -> Iterator[str]:
    if found.facts.going_on is not None:
        folds = found.frequencies[0]
        place = "not one of them" if folds > 0.9 else "one of them" if folds < 0.1 else "borderline"
        yield (
            f"From the {found.facts.position}, sound play goes on here with"
            f" {found.facts.going_on:.0%} of the hands that it may hold, and yours is {place}."
        )


def _price(found: Annotation) -> Iterator[str]:
    facts = found.facts
    draw = f" with {_DRAWS.get(facts.draw, f'a {facts.draw}')}" if facts.draw else ""
    rivals = "their range" if facts.rivals == 1 else f"{facts.rivals} ranges"
    rivals = "a random hand" if facts.is_unopened else rivals
    yield f"Your hand ({facts.hand.lower()}{draw}) has {found.equity:.0%} equity against {rivals}."
    call = next((option for option in found.options if option.action == "call"), None)
    if call and not facts.is_unopened:
        yield f"A call needs {found.pot_odds:.0%}{_beyond_the_price(found, call.ev_bb >= 0)}."


def _beyond_the_price(found: Annotation, is_worth_it: bool) -> str:
    is_priced_in, has_prizes = found.equity >= found.pot_odds, "ICM" in found.method
    if is_priced_in == is_worth_it:
        return f", so the price is {'right' if is_priced_in else 'too high'}"
    if is_worth_it and "bounties" in found.method:
        return " in chips, but the bounties at stake make up for that"
    if found.is_last_call:
        if has_prizes:
            verdict = "it is worth more" if is_worth_it else "it risks too much"
            return f" in chips, but in prize money {verdict}"
        is_raked = is_priced_in and "rake" in found.method
        return f", so {'the rake takes the edge' if is_raked else 'it is too close to tell'}"
    if is_worth_it:
        return ", but what you can win with the betting still to come makes up for that"
    if has_prizes:
        return " in chips, but the betting still to come and the prize money at risk ask for more"
    return ", but with betting still to come you will not keep all of your equity"


def _wager(found: Annotation) -> Iterator[str]:
    wager = found.facts.wager
    if wager is None:
        return
    bet = doing(found, found.option(wager.action))
    yield f"{bet} wins the pot at once {wager.folds:.0%} of the time{_who(wager)}."
    if wager.folds > 0.995:
        return
    called = f"you have {wager.equity_if_called:.0%} equity when they go on"
    if wager.equity_if_called >= 0.5:
        yield f"It is for value: {called}, and {wager.worse_going_on:.0%} of worse hands do."
    elif wager.equity_if_called >= 0.2 and found.street != "river":
        kind = "It is a semi-bluff" if found.facts.draw else "It relies on folds"
        yield f"{kind}: {called}, and {wager.better_folding:.0%} of better hands fold."
    elif found.equity >= 0.5:
        yield f"It is too thin for value: {called}, as most of what you beat folds."
    else:
        needed = f"with no equity it needs {wager.break_even:.0%} folds"
        yield f"It is a bluff: {needed}, and {wager.better_folding:.0%} of better hands fold."


def _who(wager: Wager) -> str:
    def listed(kinds: tuple[str, ...]) -> str:
        return " and ".join(_KINDS.get(kind, kind) for kind in kinds)

    sides = (("what folds", wager.folders), ("what goes on", wager.callers))
    parts = [f"{side} is mainly {listed(kinds)}" for side, kinds in sides if kinds]
    return f": {'; '.join(parts)}" if parts else ""


def _blockers(found: Annotation) -> Iterator[str]:
    if found.facts.blocked is None or not (found.pot_odds or found.facts.wager):
        return
    best, rest = found.facts.blocked
    if best - rest >= _CLEAR_BLOCKING:
        yield f"Your cards block {best:.0%} of their best hands, and only {rest:.0%} of the rest."
    elif rest - best >= _CLEAR_BLOCKING:
        yield f"Your cards block {rest:.0%} of their weaker hands, but only {best:.0%} of the best."


def _ranges(found: Annotation) -> Iterator[str]:
    share, strong = found.facts.range_equity, found.facts.strong_shares
    if share is None or strong is None:
        return
    if abs(share - 0.5) >= _CLEAR_EDGE:
        whose = "You have" if share > 0.5 else "They have"
        yield f"{whose} the range advantage: your range has {share:.0%} equity against theirs."
    if abs(strong[0] - strong[1]) >= _CLEAR_NUTS:
        yield f"Very strong hands are {strong[0]:.0%} of your range and {strong[1]:.0%} of theirs."


def _unusual(found: Annotation) -> Iterator[str]:
    if found.unusual:
        yield (
            f"Sound play hardly ever takes this line ({'; '.join(found.unusual)}), so the ranges"
            " come partly from how people play it."
        )
