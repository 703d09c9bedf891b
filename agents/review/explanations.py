"""Why a decision got its grade, in sentences that are built from the annotation's own figures."""

from collections import Counter
from collections.abc import Iterator

from agents.review.annotation import Annotation
from agents.review.reasons import arguments
from agents.review.reasons.circumstances import circumstances
from agents.review.reasons.hands import with_signs
from agents.review.reasons.next_cards import plan_in_words
from agents.review.reasons.phrases import defers, is_wager, verb_of
from agents.review.verdicts import verdict

_TRAPPING = 0.6  # the equity of a raise when called, at which just calling needs a reason
_WEIGHTY = 1.5  # of a circumstance that earns a third reason


def explain(found: Annotation) -> tuple[str, ...]:
    """Return the verdict, up to three reasons, the nearest hands, the plan and any warning."""
    reasons = list(_arguments(found))
    for reason in circumstances(found):
        if len(reasons) < 2 or (len(reasons) == 2 and reason.weight >= _WEIGHTY):
            reasons.append(reason.words)
    if found.facts.neighbours:
        reasons.append(f"nearest hands: {_nearest(found)}")
    if found.facts.plan:
        reasons.append(f"plan: {plan_in_words(found, found.facts.plan)}")
    if found.unusual:
        reasons.append(
            f"sound play hardly ever takes this line ({'; '.join(found.unusual)}), so the ranges"
            " are less sure than usual"
        )
    return verdict(found), *(f"{words[0].upper()}{words[1:]}." for words in reasons)


def _arguments(found: Annotation) -> Iterator[str]:
    """Yield the case for the advised play, and against the one made. The first names the hand."""
    facts = found.facts
    if facts.limpers is not None and facts.wager:
        yield arguments.first_raise(found)
        if {facts.advised, found.played} - {"fold", "check"}:
            yield _cases(found)[0]
        return
    cases = _cases(found)
    if defers(found) and found.played != "fold":
        # A weak hand that checks with the rest of its range needs no case against betting.
        is_plain = found.played == "check" and not (facts.wager and facts.wager.is_for_value)
        cases = [arguments.to_the_raiser(found), *([] if is_plain else cases)]
    first, *others = cases
    yield f"with {facts.hand}, {first}"
    yield from others


def _cases(found: Annotation) -> list[str]:
    facts, wager = found.facts, found.facts.wager
    advised, played = found.option(facts.advised), found.option(found.played)
    # An equity against several players is never set beside one against a single caller.
    is_comparable = len(facts.rivals) == 1 and facts.limpers is None
    if wager and facts.resized:
        resizing = arguments.resizing(found, wager, facts.resized)
        return [arguments.for_wager(found, facts.resized), *[resizing] * bool(resizing)]
    if wager and is_wager(advised):
        # The price says why a fold was too tight, or a call too loose.
        is_priced = bool(found.pot_odds) and is_comparable and not is_wager(played)
        is_priced = is_priced and (found.option("call").ev_bb > 0) == (found.played == "fold")
        return [arguments.for_wager(found, wager), *([arguments.price(found)] if is_priced else [])]
    is_limp = facts.is_unopened and facts.advised == found.played == "call"
    if wager and (is_wager(played) or is_limp):
        is_priced = bool(found.pot_odds) and is_comparable
        price = [arguments.price(found)] if is_priced else []
        return [arguments.against_wager(found, wager), *price]
    if facts.is_unopened and facts.behind > 1 and facts.advised == "fold" != found.played:
        return [arguments.against_limp(found)]
    if found.pot_odds:
        is_strong = wager and wager.equity_if_called >= _TRAPPING
        is_trap = is_strong and is_comparable and facts.advised == "call"
        trap = [arguments.against_wager(found, wager)] if wager and is_trap else []
        return [*trap, arguments.price(found)]
    if found.played == "fold":
        return [f"{arguments.showdown(found)}, and it costs nothing to stay in"]
    return [arguments.against_wager(found, wager) if wager else arguments.showdown(found)]


def _nearest(found: Annotation) -> str:
    facts, chances = found.facts, Counter[str]()
    for option in found.options:
        chances[verb_of(found, option)] += round(1000 * option.chance)
    (usual, chance), *others = chances.most_common()
    does = f"{usual}s" if chance >= 900 else f"mostly {usual}s"
    does = f"{usual}s or {others[0][0]}s" if chance < 700 and others else does
    said = [f"{with_signs(facts.cards) if facts.board else facts.hand} {does}"]
    for near in facts.neighbours:
        verb = "limp" if near.verb == "call" and facts.is_unopened else near.verb
        said.append(f"{with_signs(near.cards)}{f' ({near.kind})' * bool(near.kind)} {verb}s")
    return "; ".join(said)
