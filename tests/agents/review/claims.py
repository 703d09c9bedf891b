"""Reading an explanation back, and checking each claim against its annotation and its cards."""

import re
from collections import Counter

from agents.cards.deck import RANKS, parse_cards
from agents.cards.labels import RANK_WORDS, plural
from agents.cards.ranges import CLASS_NAMES

SHARE = r"((?:under |over )?\d+)%"
AMOUNT = r"([\d.]+) bb"
SUIT_OF = {"club": 0, "diamond": 1, "heart": 2, "spade": 3, "♣": 0, "♦": 1, "♥": 2, "♠": 3}


def spoken_of(found):
    """Return the wager that the reasons are about."""
    return found.facts.resized or found.facts.wager


def taking(found, *verbs):
    shares = zip(found.options, found.facts.totals, strict=True)
    return sum(share for option, share in shares if option.action.split()[0] in verbs)


def realised(found):
    won = found.option("call").ev_bb + found.facts.to_call_bb
    return won / (found.pot_bb + found.facts.to_call_bb) / found.equity


# Each phrase that holds shares, and what they must be.
SHARES = {
    f"have {SHARE} equity(?= against (?!one caller))": lambda a: [a.equity],
    rf"{SHARE} that a \w+ needs [a-z ]+ \({SHARE} in chips": lambda a: [a.facts.needs, a.pot_odds],
    f"{SHARE} that a (?:call|limp) needs": lambda a: [a.pot_odds],
    f"{SHARE} that a pure bluff": lambda a: [spoken_of(a).break_even],
    f"{SHARE} of the time, against {SHARE} for": lambda a: [
        a.facts.resized.folds,
        a.facts.wager.folds,
    ],
    f"{SHARE} equity (?:when called|against one caller), against {SHARE} after": lambda a: [
        a.facts.resized.equity_if_called,
        a.facts.wager.equity_if_called,
    ],
    f"(?:at once|with the all-in|ends the hand) (?:only )?{SHARE}": lambda a: [spoken_of(a).folds],
    f"equity falls from {SHARE} to {SHARE}": lambda a: [a.equity, spoken_of(a).equity_if_called],
    f"(?:is|are) raised {SHARE}": lambda a: [spoken_of(a).reply.wagers],
    f"bets {SHARE} of the time": lambda a: [a.facts.after_check.wagers],
    f"{SHARE} equity (?:when called|against one caller)": lambda a: [spoken_of(a).equity_if_called],
    f"{SHARE} of the hands that go on are worse": lambda a: [spoken_of(a).worse_callers.share],
    f"{SHARE} of the hands that go on are better": lambda a: [spoken_of(a).better_callers.share],
    f"{SHARE} of better hands fold": lambda a: [spoken_of(a).better_folders.share],
    f"folds? had {SHARE}": lambda a: [spoken_of(a).folders_equity],
    f"has {SHARE} equity as it is": lambda a: [a.equity],
    rf"are ahead (?:of [\w+ ]+? )??{SHARE} of the time": lambda a: [a.facts.standing.worse.share],
    f"ou beat {SHARE}": lambda a: [a.facts.standing.worse.share],
    f"are behind {SHARE}": lambda a: [a.facts.standing.better.share],
    f"(?:yours|higher pair|better one) {SHARE}": lambda a: [a.facts.standing.dominating.share],
    f"(?:dominate|worse one) {SHARE}": lambda a: [a.facts.standing.dominated.share],
    f"{SHARE} of the hands that beat you": lambda a: [a.facts.standing.blocked[0]],
    f"{SHARE} of the hands you beat": lambda a: [a.facts.standing.blocked[1]],
    f"{SHARE} of the hands that go on": lambda a: [spoken_of(a).blocked[0]],
    f"{SHARE} of the hands that fold": lambda a: [spoken_of(a).blocked[1]],
    f"(?:raises|bets) {SHARE}": lambda a: [taking(a, "raise", "bet")],
    f"(?:limps|calls|checks) {SHARE}": lambda a: [taking(a, "call", "check")],
    f"folds {SHARE}": lambda a: [taking(a, "fold")],
    f"goes on with {SHARE}": lambda a: [taking(a, "call", "raise")],
    f"your range has {SHARE}": lambda a: [a.facts.edge.equity],
    f"their range has {SHARE}": lambda a: [1 - a.facts.edge.equity],
    f"are {SHARE} of your range and {SHARE}": lambda a: a.facts.edge.strong,
    f"{SHARE} of [^,]+ range and {SHARE} of yours": lambda a: a.facts.edge.strong[::-1],
    f"needs {SHARE} equity, not half": lambda a: [a.facts.pressure.own],
    f"needs {SHARE} equity for an even all-in with you, and you need {SHARE}": lambda a: [
        a.facts.pressure.theirs,
        a.facts.pressure.own,
    ],
    f"or better {SHARE}": lambda a: [1 - 17296 / 19600],
    f"realise {SHARE}": lambda a: [realised(a)],
}
NUMBERS = {
    f"it loses {AMOUNT} in all": lambda a: -a.option(a.facts.wager.action).ev_bb,
    f"(?:calling|limping|it) loses {AMOUNT}": lambda a: -a.option("call").ev_bb,
    f"makes {AMOUNT} more": lambda a: (
        a.option(a.facts.advised).ev_bb - a.option(a.facts.wager.action).ev_bb
    ),
    f"(?:calling|limping) makes {AMOUNT}": lambda a: a.option("call").ev_bb,
    f"{AMOUNT} behind": lambda a: a.facts.stack_bb,
    f"{AMOUNT} is left": lambda a: a.facts.stack_bb + a.facts.to_call_bb,
    f"pot of {AMOUNT}": lambda a: a.pot_bb,
    r"(\d+) times the call": lambda a: a.facts.stack_bb / a.facts.to_call_bb,
    r"(\d+) cards (?:to )?complete": lambda a: a.facts.outs,
    r"(\d+) players (?:behind|still to act|to act)": lambda a: a.facts.behind,
    r"(\d+) players are all-in": lambda a: len(a.facts.all_in),
    r"against (\d+) players": lambda a: len(a.facts.rivals),
    r"into (\d+) players": lambda a: len(a.ranges),
    r"(\d+) limpers": lambda a: a.facts.limpers,
}


def check_figures(found, text):
    """Return the phrases that were met. No number may be left over."""
    met = set()
    for phrase, source in SHARES.items():
        for match in re.finditer(phrase, text):
            met.add(phrase)
            for shown, share in zip(match.groups(), source(found), strict=True):
                assert is_shown_as(share, shown), (phrase, share)
        text = re.sub(phrase, "#", text)
    for phrase, source in NUMBERS.items():
        for shown in re.findall(phrase, text):
            met.add(phrase)
            within = 0.501 * 10 ** -len(shown.partition(".")[2])
            assert abs(float(shown) - source(found)) <= within, phrase
        text = re.sub(phrase, "#", text)
    for option in found.options:
        size = round(float(option.action.partition(" ")[2] or 0), 2)
        text = re.sub(f"(etting|aising to) {size:g} bb", "#", text)
    cards = rf"UTG\+\d|\b[{RANKS}]{{2}}[so]?\b(?!%)|[{RANKS}][♣♦♥♠]"
    assert not re.search(r"\d", re.sub(cards, "#", text)), text
    return met


def is_shown_as(share, shown):
    if shown == "under 1":
        return 0 < share < 0.01
    if shown == "over 99":
        return 0.99 < share < 1
    return abs(100 * share - int(shown)) <= 0.5 + 0.05


def check_comparisons(text):
    """As a reader would, from the rounded figures alone."""

    def number(shown):
        return {"under 1": 0.5, "over 99": 99.5}.get(shown) or int(shown)

    sides = r"(more than|short of|just about|about)"
    for left, side, right in re.findall(rf"{SHARE}[^%.]*, {sides} the {SHARE}", text):
        gap = number(left) - number(right)
        holds = {"more than": gap > 0, "short of": gap < 0, "just about": abs(gap) < 1}
        assert holds.get(side, abs(gap) <= 3)
    for left, right in re.findall(f"block {SHARE}[^%]*only {SHARE}", text):
        assert number(left) > number(right)
    for left, right in re.findall(f"strong hands are {SHARE}[^%]* and {SHARE}", text):
        assert number(left) > number(right)
    assert all(number(share) > 50 for share in re.findall(f"favours? [^%]*?{SHARE}", text))
    for before, after in re.findall(f"falls from {SHARE} to {SHARE}", text):
        assert number(before) > number(after)
    if "against one caller" in text:
        assert not re.search(r"equity against (\d players|[^,.]* and (the|UTG))", text)


def check_sense(found, seen, text):
    """What must hold of the table itself for the words to make sense."""
    betting, advised = seen.betting, found.option(found.facts.advised)
    others = [seat for seat in betting.live_seats if seat != seen.seat]
    with_chips = [seat for seat in others if betting.stacks[seat]]
    if len(with_chips) < len(others):
        assert not re.search("wins the pot at once|ends the hand \\d|pure bluff", text)
    if not with_chips:
        assert not re.search("bluff:|for value|go on are|still to act|more bets|implied", text)
    if len(seen.board) == 5:
        assert not re.search("your draw|semi-bluff|protect|implied|card is free|Plan|for now", text)
    if "that a call needs" in text:
        assert betting.legal.to_call
        is_loose = found.played == "call" and found.option("call").ev_bb <= 0
        assert " " not in advised.action or found.played == "fold" or is_loose
    if re.search(r"(ICM|prizes)", text):
        assert "ICM" in found.method
    if "rake" in text:
        assert "rake" in found.method
    if re.search("[Ii]n position|with position|act last", text):
        is_behind = [
            seat > seen.seat for seat in with_chips if betting.bets[seat] >= betting.top_bet
        ]
        assert not any(is_behind)
    if "equity falls" in text:
        assert len(others) == 1
    for name, street in re.findall(r"check to (?:the )?(\S+), who (raised|led)", text):
        steps = [(before, move) for before, move in betting.steps if move.amount]
        last = steps[-1][0]
        assert betting.setup.position(last.actor) == name and last.street == betting.street - 1
        assert last.actor > seen.seat and (street == "raised") == (not last.street)
    for verb in re.findall(r"of the time, and you then (\w+)", text):
        assert advised.action == "check" and verb == found.facts.after_check.answer
    for verb in re.findall(r"raised [^.]*then (?:re-)?(\w+)", text.replace("who raised", "")):
        assert verb == spoken_of(found).reply.answer
    if found.grade.is_error:
        assert advised == found.best


def check_family(found, text):
    """The hands named are those of their family that mostly enter the pot, by the grid."""
    for spans in re.findall(r"Of the [\w ]+, (?:play|raise) (?:only )?([^.]+)", text):
        hand, named = found.facts.hand, set()
        for span in spans.split(" and "):
            top, bottom = (RANKS.index(span.split()[end][1]) for end in (0, -1))
            named |= set(RANKS[bottom : top + 1])
        for cell, name in enumerate(CLASS_NAMES):
            if name[2:] == hand[2:] and (len(hand) == 2 or name[0] == hand[0]):
                out, *entering = (row[cell] for row in found.strategy)
                assert (sum(entering) > out) == (name[1] in named)


def check_name(name, hole, board):
    """By counting cards, and without the evaluator."""
    held, shared = Counter(card // 4 for card in hole), Counter(card // 4 for card in board)
    both = held + shared
    for rank in range(13):
        if re.search(rf"\b{plural(rank)}\b", name) and "full of" not in name:
            assert held[rank] and both[rank] >= 2
        if f"{RANK_WORDS[rank]} kicker" in name:
            assert held[rank] == both[rank] == 1
        if name.startswith(f"{RANK_WORDS[rank]} high"):
            assert rank == max(held) and all(both[each] == 1 for each in held)
    by_height = sorted(shared, reverse=True)
    for words, place in (("top pair", 0), ("second pair", 1), ("bottom pair", -1)):
        if name.startswith(words):
            assert held[by_height[place]] == shared[by_height[place]] == 1
    if name.startswith(("an overpair", "pocket", "a set")):
        assert len(held) == 1 and name.startswith("an overpair") == (max(held) > max(shared))
    if name.startswith("two pair"):
        assert all(held[rank] == shared[rank] == 1 for rank in held)
    suits = Counter(card % 4 for card in hole + board)
    if "flush" in name or "combo" in name:
        assert max(suits[card % 4] for card in hole) >= (4 if "draw" in name else 5)


def check_plan(plan, words, hole, board):
    """Every card that the words name must be in that part of the plan."""
    parts = {"bet": plan.bets, "give up": plan.gives_up, "check but stay in": plan.stays}
    parts = {doing: set(parse_cards(cards)) for doing, cards in parts.items()}
    unseen = set().union(*parts.values())
    drawing = {suit for suit, count in Counter(card % 4 for card in board).items() if count > 1}
    if len(board) == 3:
        drawing |= {suit for suit, n in Counter(c % 4 for c in hole + board).items() if n > 2}
    left = set(unseen)
    for clause in words.rstrip(".").split(", ", 1)[1].split("; "):
        doing, cards = clause.split(" on ", 1)
        if re.fullmatch("(nearly )?any (other )?(turn|river)", cards):
            assert len(left - parts[doing]) in ((1, 2, 3, 4) if "nearly" in cards else (0,))
            continue
        named, is_offsuit = set(), False
        for word in re.findall(r"[\w♣♦♥♠]+", re.sub(r"^\d+ \w+ \(", "", cards)):
            is_offsuit |= word == "offsuit"
            if word in SUIT_OF:
                named |= {card for card in unseen if card % 4 == SUIT_OF[word]}
            elif word[-1] in SUIT_OF:
                named.add(4 * RANKS.index(word[0]) + SUIT_OF[word[1]])
            elif len(word) == 1:
                ranked = {card for card in unseen if RANKS[card // 4] == word}
                named |= {card for card in ranked if not (is_offsuit and card % 4 in drawing)}
        if "such as" in cards:
            assert named and named < parts[doing] and int(cards.split()[0]) == len(parts[doing])
        else:
            assert named == parts[doing]
        left -= parts[doing]
