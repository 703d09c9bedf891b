"""A decision's verdict in words: against sound play, and against the opponents as modelled."""

from agents.review.annotation import Annotation, Modelled
from agents.review.grades import SELDOM, Grade, Option, highest

_GERUNDS = {"fold": "folding", "check": "checking", "call": "calling"}
_GERUNDS |= {"bet": "betting", "raise": "raising to"}
_CLEAR_HABIT = 0.04


def verdict(found: Annotation) -> str:
    return _sentence(_verdict(found))


def against_them(found: Annotation, modelled: Modelled) -> str:
    """Compare the action played with the one that makes the most against these opponents."""
    better, sound = found.option(modelled.best), found.best
    ours, theirs = doing(found, found.option(found.played)), doing(found, better)
    gain = f"{modelled.gain_bb:.2f} bb more than {ours}"
    if modelled.gain_bb and not modelled.disagrees:
        return _sentence(f"{theirs} makes only {gain}")
    if not modelled.gain_bb and not found.grade.is_error:
        return _sentence(f"nothing makes more than {ours}")
    if better == sound:
        return _sentence(f"{theirs} is better here too: it makes {gain}")
    outcome = f"{theirs} makes {gain}" if modelled.gain_bb else f"nothing makes more than {ours}"
    habit = _habit(found, modelled)
    why = f"{habit}, so" if habit else f"against {_who(found, modelled)}"
    return _sentence(f"theory prefers {doing(found, sound)}, but {why} {outcome}")


def doing(found: Annotation, option: Option) -> str:
    """Return words such as `checking`, `limping`, `betting 2.5 bb` or `going all-in`."""
    if option.all_in:
        return "going all-in"
    if option.action == "call" and found.facts.is_unopened:
        return "limping"
    verb, _, size = option.action.partition(" ")
    return f"{_GERUNDS[verb]} {round(float(size), 2):g} bb" if size else _GERUNDS[verb]


def boldness(option: Option) -> float:
    """Return 0 for a fold, 1 for a check or call, and more for a bet or raise, by its size."""
    verb, _, size = option.action.partition(" ")
    return 1 + float(size) if size else float(verb != "fold")


def _verdict(found: Annotation) -> str:
    played, best, top = found.option(found.played), found.best, highest(found.options)
    ours, advised, loss = doing(found, played), doing(found, best), f"{found.loss_bb:.2f} bb"
    if found.grade.is_error:
        advice = "The best play is" if best.ev_bb == top.ev_bb else "Sound play prefers"
        return f"{ours} gives up {loss}. {advice} {advised}"
    often = f"{played.chance:.0%} of the time with this hand"
    if found.grade == Grade.BEST:
        if played == best:
            return f"{ours} is best here"
        return f"{ours} is as good as any play here, and sound play does it {often}"
    if not found.loss_bb:
        return f"{ours} or {advised} is too close to call, and sound play prefers {advised}"
    if found.is_too_close:
        gap = f"it comes out {loss} behind {doing(found, top)}, which is too close to call"
    else:
        gap = f"it gives up only {loss} beside {doing(found, top)}"
    if played.chance >= SELDOM:
        return f"{ours} is fine: {gap}. Sound play does it {often}"
    return f"{ours} is fine: {gap}" + f". Sound play prefers {advised}" * (best != top)


def _who(found: Annotation, modelled: Modelled) -> str:
    if len(found.ranges) > 1:
        return "this table"
    return "a typical player" if modelled.hands == 0 else "this player"


def _habit(found: Annotation, modelled: Modelled) -> str:
    """Return the difference from sound play that points the same way as the advice, if one does."""
    who, better, sound = _who(found, modelled), found.option(modelled.best), found.best
    is_bolder = boldness(better) > boldness(sound)
    weaker = modelled.equity - found.equity
    is_range = abs(weaker) >= _CLEAR_HABIT and (weaker > 0) == is_bolder
    equities = f"(you have {modelled.equity:.0%} equity, not {found.equity:.0%})"
    if is_range and found.pot_odds and not found.facts.is_unopened:
        if found.street == "river" and {better.action, sound.action} == {"fold", "call"}:
            return f"{who} bets worse hands {'more' if weaker > 0 else 'less'} often {equities}"
    elif modelled.folds and abs(modelled.folds[1] - modelled.folds[0]) >= _CLEAR_HABIT:
        usual, theirs = modelled.folds
        is_timid, is_strong = theirs > usual, modelled.equity >= 1 / (1 + len(found.ranges))
        # Folds pay a bluff, and calls pay a strong hand.
        if (is_timid != is_strong) == is_bolder or (is_timid and is_bolder):
            bet = doing(found, max(better, sound, key=boldness))
            how = f"{theirs:.0%} of the time, not {usual:.0%}"
            return f"{who} folds too {'often' if is_timid else 'seldom'} ({bet} wins at once {how})"
    if is_range:
        return f"{who} is {'weaker' if weaker > 0 else 'stronger'} here {equities}"
    return ""


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
