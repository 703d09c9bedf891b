"""The main argument for a play: its price, what a bet achieves, or the width of a first raise.

Each is a clause that can follow "With this hand, ...".
"""

from agents.review.annotation import Annotation
from agents.review.grades import Grade
from agents.review.reasons.facts import Wager
from agents.review.reasons.phrases import (
    big_blinds,
    is_level,
    is_made,
    listed,
    only,
    opponent,
    percent,
    players,
    range_share,
    rivals,
    seat_name,
    such_as,
    verb_of,
)
from agents.review.verdicts import doing

_STAKES = {
    "rake": "after the rake",
    "prizes": "with the prizes at stake",
    "bounties": "with the prizes and bounties at stake",
}
_AT_AN_ALL_IN = "leaves you alone with the all-in"
_BREAK_EVEN = 0.01  # of the pot that a call makes
_MARGINAL = 0.025  # of the pot that a raise loses
_OVERBET = 0.62  # the folds that a bet of over one and a half pots needs
_OFTEN_RAISED = 0.15
_WIDE_MARGIN = 0.08  # of the pot, by which a call falls short of its equity
_ABOUT = 0.025  # between a bluff's folds and those that it needs
_NOBODY, _EVERYBODY = 0.03, 0.97
_SELDOM, _FEW, _MANY = 0.1, 0.2, 0.45
_STRONG, _CLEAR_FAVOURITE, _BACKED = 0.7, 0.54, 0.33  # equities when called
_DEEP_BB = 15  # a stack with which there is play after the flop
_REAL_OUTS = 0.12  # the equity of hands that are worth making fold


def price(found: Annotation) -> str:
    """Return the equity beside what a call needs, and why the call's EV departs from that."""
    facts, call, odds = found.facts, found.option("call"), found.pot_odds
    equity, needs = found.equity, facts.needs
    have = f"you have {percent(equity)} equity against {rivals(facts)}"
    have += " over the main and side pots" * facts.has_side_pot
    is_final = not facts.stack_bb or found.street == "river"
    is_shifted = abs(needs - odds) >= 0.03 or (equity >= odds) != (equity >= needs)
    noun = f"a {verb_of(found, call)}"
    if is_final and facts.stakes and is_shifted and not is_level(needs, odds):
        bar = f"{noun} needs {_STAKES[facts.stakes]} ({percent(odds)} in chips alone)"
    else:
        bar, needs = f"{noun} needs", odds
    bar = f"the {percent(needs)} that {bar}"
    is_priced_in, is_tied = equity >= needs, is_level(equity, needs)
    side = "just about" if is_tied else "more than" if is_priced_in else "short of"
    said, pot = f"{have}, {side} {bar}", found.pot_bb + facts.to_call_bb
    agrees = not is_tied and is_priced_in == (call.ev_bb > 0) == (facts.advised != "fold")
    is_even = abs(call.ev_bb) <= _BREAK_EVEN * pot
    is_surprise = not is_final and equity - needs - call.ev_bb / pot >= _WIDE_MARGIN
    is_surprise &= is_even or call.ev_bb < -_WIDE_MARGIN * pot
    if (agrees and not is_surprise) or (is_even and is_tied):
        return said
    outcome = f"{'makes' if call.ev_bb > 0 else 'loses'} {abs(call.ev_bb):.2f} bb"
    is_along = not is_tied and is_priced_in == (call.ev_bb > 0)
    if is_along and not is_even:
        return f"{said}, and {_later_costs(found)}, calling {outcome}" if is_surprise else said
    if not call.ev_bb or is_along or (is_even and (call.ev_bb > 0) == (facts.advised == "fold")):
        outcome = "about breaks even"
    is_better = call.ev_bb > 0 if is_tied else not is_priced_in
    cause = _later_gains(found) if is_better else _later_costs(found)
    if not cause:
        return f"{said}, and in the solution {doing(found, call)} {outcome}"
    return f"{said}{'; ' if is_tied else ', but '}{cause}, {doing(found, call)} {outcome}"


def _later_gains(found: Annotation) -> str:
    facts = found.facts
    if facts.stack_bb and found.street != "river":
        place = "position and " * facts.has_position
        if facts.stakes == "bounties" and facts.needs < found.pot_odds:
            return f"with {place}a bounty to play for"
        if facts.is_limit:
            return f"with {place}the implied odds of the later bets"
        return f"with {place}the implied odds of {big_blinds(facts.stack_bb)} behind"
    if facts.behind:
        return f"with {players(facts.behind)} behind who may add to the pot"
    return ""


def _later_costs(found: Annotation) -> str:
    facts, costs = found.facts, []
    if facts.behind:
        costs.append(f"{players(facts.behind)} still to act")
    if facts.stack_bb and found.street != "river":
        costs.append("more bets to face" + " out of position" * (not facts.has_position))
    if facts.stakes == "prizes" and facts.needs > found.pot_odds:
        costs.append("the prizes at risk")
    if facts.stakes == "rake" and not found.facts.board:
        costs.append("the rake to pay")
    return f"with {listed(costs)}" if costs else ""


def against_limp(found: Annotation) -> str:
    """Return why a hand that should be folded does not limp first in."""
    said, loss = "a limp cannot win the pot at once", -found.option("call").ev_bb
    outcome = f"loses {loss:.2f} bb" if loss > 0 else "gains next to nothing"
    return f"{said}, and {_later_costs(found)}, it {outcome}"


def first_raise(found: Annotation) -> str:
    """Return how widely an unraised pot is played, as a whole sentence that names the hand."""
    facts = found.facts
    verbs = ("raise", "limp", "call") if facts.to_call_bb else ("raise",)
    shares = {verb: share for verb in verbs if (share := range_share(found, verb)) >= 0.02}
    after = f" after {'one limper' if facts.limpers == 1 else f'{facts.limpers} limpers'}"
    where = f"from {seat_name(facts.position)}" + after * bool(facts.limpers)
    if facts.behind > 1:
        where += f", with {players(facts.behind)} behind"
    if not shares:
        usual = "folds" if facts.to_call_bb else "checks"
        return f"{where}, sound play {usual} nearly every hand"
    (verb, share), *others = shares.items()
    does = f"{verb}s {percent(share)} of hands"
    does += "".join(f" and {verb}s {percent(share)}" for verb, share in others)
    chance = sum(_chance(found, verb) for verb in shares)
    place = "one of them" if chance > 0.9 else "not one of them" if chance < 0.1 else "borderline"
    if others and chance > 0.9:
        taken = [verb for verb in shares if _chance(found, verb) >= _SELDOM]
        place = f"a {listed(taken, 'or a')}"
    return f"{where}, sound play {does}, and {facts.hand} is {place}"


def _chance(found: Annotation, verb: str) -> float:
    return sum(each.chance for each in found.options if verb_of(found, each) == verb)


def to_the_raiser(found: Annotation) -> str:
    did = {"flop": "raised before the flop", "turn": "led the betting on the flop"}
    return (
        f"you check to {seat_name(found.facts.aggressor)}, who"
        f" {did.get(found.street, 'led the betting on the turn')}: sound play checks"
        f" {percent(range_share(found, 'check'))} of your range here"
    )


def for_wager(found: Annotation, wager: Wager) -> str:
    """Return what a bet or raise achieves."""
    facts, bet = found.facts, doing(found, found.option(wager.action))
    called, folds = _when_called(found, wager), percent(wager.folds)
    bet += ", the usual play," * (found.grade == Grade.BEST and found.played != wager.action)
    if wager.folds > _EVERYBODY:
        return f"{bet} {_wins(found)} {folds} of the time"
    plainly = f"{bet} {_wins(found)} {folds} of the time, and you have {called}"
    if wager.folds < _SELDOM:
        plainly = f"{bet} builds the pot: it seldom ends the hand, and you have {called}"
    elif not wager.is_for_value and wager.folds >= wager.break_even:
        plainly = f"{bet} {_against_its_price(found, wager)}, and you have {called}"
    if not facts.board:
        if wager.equity_if_called >= _CLEAR_FAVOURITE and wager.worse_callers.examples:
            examples = such_as(facts, wager.worse_callers)
            return f"{bet} is for value: worse hands go on{examples}, and you have {called}"
        folders = wager.better_folders
        if facts.limpers is None and folders.share >= _FEW and folders.examples:
            better = f"{percent(folders.share)} of better hands fold{such_as(facts, folders)}"
            plainly = f"{bet} makes {better}; it{plainly.removeprefix(bet)}"
        has_position = facts.position == "BTN" and not found.option(wager.action).all_in
        return plainly + ", with position" * (has_position and facts.stack_bb > _DEEP_BB)
    if wager.folds < _NOBODY and not wager.is_for_value:
        return plainly
    worse, folders = wager.worse_callers, wager.better_folders
    if wager.is_for_value and worse.share >= _MANY:
        callers = "all" if worse.share == 1 else percent(worse.share)
        examples = such_as(facts, worse, "weaker")
        return f"{bet} is for value: {callers} of the hands that go on are worse{examples}"
    if wager.is_for_value and not facts.outs:
        return plainly
    is_ahead = facts.standing.worse.share >= 0.5 and (is_made(facts) or not facts.outs)
    protects = is_made(facts) and found.street != "river" and wager.folders_equity >= _REAL_OUTS
    if is_ahead and folders.share < (_MANY if protects and wager.folds >= _FEW else _FEW):
        return _with_the_lead(found, wager, bet)
    better = f"{percent(folders.share)} of better hands fold{such_as(facts, folders, 'better')}"
    if folders.share < _SELDOM:
        return plainly + f", with {facts.outs} cards to complete your draw" * bool(facts.outs)
    bluff = "turns it into a bluff" if is_made(facts) else "is a bluff"
    if found.street == "river":
        return f"{bet} {bluff}: {better}, and it {_against_its_price(found, wager)}"
    if facts.outs:
        return f"{bet} is a semi-bluff: {better}, and {facts.outs} cards complete your draw"
    if wager.equity_if_called >= _BACKED:
        return f"{bet} makes {better}, and you still have {called}"
    return f"{bet} {bluff}: {better}, and it {_wins(found)} {folds} of the time"


def _with_the_lead(found: Annotation, wager: Wager, bet: str) -> str:
    facts, worse = found.facts, wager.worse_callers
    if found.street != "river" and wager.folders_equity >= _REAL_OUTS and wager.folds >= _FEW:
        return (
            f"{bet} is for protection: {_lead(found)}, and the hands that fold had"
            f" {percent(wager.folders_equity)} equity against you"
        )
    return (
        f"{bet} is for thin value: {percent(worse.share)} of the hands that go on are worse"
        + such_as(facts, worse, "weaker")
    )


def against_wager(found: Annotation, wager: Wager) -> str:
    """Return why the hand does as well or better without a bet or raise."""
    facts, bet = found.facts, doing(found, found.option(wager.action))
    called, wins = _when_called(found, wager), f"{_wins(found)} {percent(wager.folds)} of the time"
    little = _when_called(found, wager, is_little=wager.equity_if_called < _BACKED)
    if facts.all_in and not wager.is_for_value:
        return f"{bet} cannot win the pot at once, as {_all_in(found)}, and you have {called}"
    if wager.folds > _EVERYBODY:
        return f"{bet} would hardly ever be called: it {wins}"
    if wager.is_for_value and facts.outs and not is_made(facts):
        return f"{bet} is a strong semi-bluff, with {called}, but {_instead(found, wager)}"
    if wager.is_for_value:
        return _for_slow_play(found, wager, bet)
    if wager.folds < _NOBODY:
        return f"{bet} hardly ever gets a fold, and you have {little}"
    if facts.board and (showing := _for_showdown(found, wager, bet)):
        return showing
    if not facts.board and wager.better_callers.share >= 0.5 and facts.limpers is None:
        return f"{bet} runs into better hands{such_as(facts, wager.better_callers)}, with {little}"
    if found.street == "river":
        return _against_a_bluff(found, wager, bet)
    if facts.advised == "fold" and -found.option(wager.action).ev_bb <= _MARGINAL * found.pot_bb:
        return f"{bet} about breaks even: it {wins}, and you have {called}"
    if facts.board and wager.break_even >= _OVERBET and wager.folds < wager.break_even:
        return f"{bet} risks too much: it {_against_its_price(found, wager)}, and you have {little}"
    if wager.reply and wager.reply.wagers >= _OFTEN_RAISED and found.equity >= _FEW:
        then = ", and you must then fold" if wager.reply.answer == "fold" else ""
        return f"{bet} {wins}, but is raised {percent(wager.reply.wagers)} of the time{then}"
    if wager.folds < min(wager.break_even - _SELDOM / 2, _BACKED):
        return f"{bet} {_wins(found)} {only(wager.folds)} of the time, and you have {called}"
    if wager.equity_if_called < _BACKED:
        return f"{bet} {wins}, but you have {little}"
    if facts.advised == "fold":
        return f"{bet} {wins}, which does not make up for having {called}"
    is_alone = len(found.ranges) == 1 and found.equity - wager.equity_if_called >= 0.05
    if is_alone:
        fall = f"from {percent(found.equity)} to {percent(wager.equity_if_called)}"
        return f"{bet} {wins}, but when it is called your equity falls {fall}"
    if len(found.ranges) > 1 and facts.board and wager.folds < _BACKED:
        return f"{bet} into {players(len(found.ranges))} {wins}, and you have {called}"
    return f"{bet} {wins} and has {called}, but {_instead(found, wager)}"


def _for_showdown(found: Annotation, wager: Wager, bet: str) -> str:
    """Return why a hand that is often ahead gains nothing by a wager, or "" if that is not why."""
    facts, folders = found.facts, wager.better_folders.share
    if facts.standing.worse.share < (_FEW if is_made(facts) or found.street == "river" else _MANY):
        return ""
    if wager.better_callers.share >= 0.5 and (is_made(facts) or folders < _MANY):
        # Facing a bet, the price says how the hand stands.
        lead = "" if facts.to_call_bb else f"{_lead(found)}, but "
        return f"{lead}after {bet}, {_runs_into(found, wager)}"
    if folders >= _FEW:
        return ""
    fold = f"{percent(folders)} of better hands" if folders else "no better hand"
    called = _when_called(found, wager)
    return f"{_lead(found)}, but {bet} makes {fold} fold, and leaves you {called}"


def _against_a_bluff(found: Annotation, wager: Wager, bet: str) -> str:
    has_pair, fares = is_made(found.facts), _against_its_price(found, wager)
    said = (
        f"{bet} turns it into a bluff, which {fares}" if has_pair else f"{bet} as a bluff {fares}"
    )
    would_pay = wager.folds > wager.break_even - _ABOUT * (found.equity >= _SELDOM)
    if would_pay and found.facts.advised != "fold" and found.equity >= _NOBODY:
        return f"{said}, but your hand has {percent(found.equity)} equity as it is"
    return said


def _for_slow_play(found: Annotation, wager: Wager, bet: str) -> str:
    facts = found.facts
    if facts.board and wager.better_callers.share >= _BACKED:
        return f"{bet} is thin: {_runs_into(found, wager)}"
    ends = _AT_AN_ALL_IN if facts.all_in else "ends the hand"
    is_ahead = facts.standing.worse.share >= 0.5 and facts.limpers is None
    reply = facts.after_check if facts.advised == "check" else None
    if is_ahead and reply and reply.wagers >= _FEW and reply.answer in ("call", "raise"):
        aim = "sets a trap" if reply.answer == "raise" else "invites a bet"
        bets = f"{opponent(found)} bets {percent(reply.wagers)} of the time"
        said = f"checking {aim}: {bets}, and you then {reply.answer}"
        folds = f", whereas {bet} {ends} {percent(wager.folds)} of the time"
        return said + folds * (wager.folds >= _BACKED)
    if is_ahead and wager.folds >= _BACKED and facts.advised != "fold" and found.street != "river":
        keeps = f"{doing(found, found.option(facts.advised))} keeps worse hands in"
        return f"{bet} {ends} {percent(wager.folds)} of the time, while {keeps}"
    if not facts.board and wager.equity_if_called < _STRONG and wager.folds >= _SELDOM:
        folds = f"it {_wins(found)} {percent(wager.folds)} of the time"
        return f"{bet} gains little: {folds}, and you have {_when_called(found, wager)}"
    return (
        f"{bet} would be for value, with {_when_called(found, wager)}, but {_instead(found, wager)}"
    )


def _instead(found: Annotation, wager: Wager) -> str:
    advised = found.option(found.facts.advised)
    gain = advised.ev_bb - found.option(wager.action).ev_bb
    is_clear = gain >= max(_BREAK_EVEN * found.pot_bb, 0.015)
    if advised.action == "fold":
        return f"it loses {gain:.2f} bb in all" if is_clear else "it about breaks even"
    return f"{doing(found, advised)} makes {f'{gain:.2f} bb more' if is_clear else 'about as much'}"


def resizing(found: Annotation, played: Wager, advised: Wager) -> str:
    """Return how the advised size differs from the one played."""
    ours, theirs = doing(found, found.option(played.action)), "that size"
    is_smaller = advised.break_even < played.break_even
    more_folds = advised.folds - played.folds
    folds = f"{percent(advised.folds)} of the time, against {percent(played.folds)} for {ours}"
    gain = advised.equity_if_called - played.equity_if_called
    if (
        is_smaller
        and played.folds < _EVERYBODY
        and gain >= 0.05
        and advised.equity_if_called >= 0.4
    ):
        return (
            f"{theirs} keeps weaker hands in: you have {_when_called(found, advised)}, against"
            f" {percent(played.equity_if_called)} after {ours}"
        )
    if is_smaller and advised.is_for_value and more_folds <= -0.05:
        return f"{theirs} is paid more often: it {_wins(found)} {folds}"
    if is_smaller and not advised.is_for_value and not is_level(advised.folds, played.folds):
        return f"{theirs} risks less, and still {_wins(found)} {folds}"
    if not is_smaller and advised.is_for_value and advised.folds < _EVERYBODY:
        called = _when_called(found, advised)
        return f"{theirs} builds a bigger pot than {ours}, and you still have {called}"
    if not is_smaller and more_folds >= 0.03:
        return f"{theirs} gets more folds: it {_wins(found)} {folds}"
    return ""


def showdown(found: Annotation) -> str:
    """Return the hand's equity, where there is no price and no wager to weigh."""
    return f"you have {percent(found.equity)} equity against {rivals(found.facts)}"


def _lead(found: Annotation) -> str:
    standing, count = found.facts.standing, len(found.ranges)
    whom = {1: "", 2: " of both opponents"}.get(count, f" of all {count} opponents")
    whom = f" of {seat_name(standing.bettor)}" if standing.bettor else whom
    return f"you are ahead{whom} {percent(standing.worse.share)} of the time"


def _when_called(found: Annotation, wager: Wager, is_little: bool = False) -> str:
    is_alone = wager.opponents == 1 and not found.facts.all_in
    share = (only if is_little else percent)(wager.equity_if_called)
    return f"{share} equity {'when called' if is_alone else 'against one caller'}"


def _runs_into(found: Annotation, wager: Wager) -> str:
    better = wager.better_callers
    examples = such_as(found.facts, better, "better")
    return f"{percent(better.share)} of the hands that go on are better{examples}"


def _wins(found: Annotation) -> str:
    return _AT_AN_ALL_IN if found.facts.all_in else "wins the pot at once"


def _all_in(found: Annotation) -> str:
    seats = found.facts.all_in
    return (
        f"{seat_name(seats[0])} is all-in"
        if len(seats) == 1
        else f"{len(seats)} players are all-in"
    )


def _against_its_price(found: Annotation, wager: Wager) -> str:
    folds, needed = wager.folds, wager.break_even
    said = f"{_wins(found)} {percent(folds)} of the time"
    if found.facts.all_in or found.facts.stakes in ("prizes", "bounties"):
        return said
    side = "more than" if folds > needed else "short of"
    side = "about" if abs(folds - needed) < _ABOUT else side
    return f"{said}, {side} the {percent(needed)} that a pure bluff needs"
