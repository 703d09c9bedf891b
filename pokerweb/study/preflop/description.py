"""A real table in words, and as the nearest that the page's form can describe."""

from agents.review.terms import format_payouts
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.solving.preflop.notation import LEAST_STACK, MOST_STACK
from pokerweb.study.amounts import plain_number
from pokerweb.study.preflop.table import small_blind_first


def table_facts(setup: Setup, terms: Terms) -> list[str]:
    def in_blinds(chips: float) -> str:
        return plain_number(chips / setup.big_blind)

    def by_position(amounts: tuple[int, ...]) -> str:
        paid = zip(setup.positions, amounts, strict=True)
        return ", ".join(f"{position} {in_blinds(chips)}" for position, chips in paid if chips)

    ante = min(setup.antes)
    dead = tuple(each - ante for each in setup.antes)
    big_blind_ante = dead[setup.positions.index("BB")]
    is_capped = terms.rake_cap < MOST_STACK * setup.big_blind
    facts = {
        f"Limit {in_blinds(setup.min_bet)}/{in_blinds(setup.big_bet)}": setup.is_limit,
        f"Blinds {'/'.join(in_blinds(each) for each in sorted(setup.blinds) if each)}": True,
        f"Ante {in_blinds(ante)}": ante,
        f"Big-blind ante {in_blinds(big_blind_ante)}": 0 < big_blind_ante == sum(dead),
        f"Dead money: {by_position(dead)}": big_blind_ante < sum(dead),
        f"Posted: {by_position(setup.posts)}": any(setup.posts),
        f"Added to the pot: {in_blinds(setup.drop)}": setup.drop,
        f"Rake {plain_number(100 * terms.rake_share, 2)}%"
        + f", cap {in_blinds(terms.rake_cap)} bb" * is_capped: terms.rake_share,
        f"ICM: {setup.seats + terms.field.players:,} left, {len(terms.payouts):,} paid": (
            terms.payouts
        ),
        "3-bet pots raked with no flop": terms.rake_share and terms.rakes_three_bets,
        "Bounties": terms.bounties,
        "Chip EV, no rake": not (terms.rake_share or terms.payouts or terms.bounties),
    }
    return [fact for fact, holds in facts.items() if holds]


def nearest_fields(setup: Setup, terms: Terms) -> dict[str, str]:
    """They have no way to say dead blinds, posts, or blinds that are not one to two."""
    big_blind, ante, field = setup.big_blind, min(setup.antes), terms.field
    stacks = tuple((stack or 0) / big_blind for stack in setup.stacks)
    allowed = tuple(min(max(stack, LEAST_STACK), MOST_STACK) for stack in stacks)
    heads = tuple(head / (1 if terms.payouts else big_blind) for head in terms.bounties)
    left = setup.seats + field.players
    amounts = {
        "seats": setup.seats,
        "limit": setup.is_limit,
        "ante": ante / big_blind,
        "bb_ante": (setup.antes[setup.positions.index("BB")] - ante) / big_blind,
        "straddle": max(setup.blinds) > big_blind,
        "rake": 100 * terms.rake_share,
        "rake_cap": min(terms.rake_cap / big_blind, MOST_STACK),
        "rake_3bets": terms.rakes_three_bets,
        "players_left": field.players and left,
        "average_stack": field.players
        and (sum(stacks) + field.players * field.stack / big_blind) / left,
    }
    return {name: plain_number(amount) for name, amount in amounts.items() if amount} | {
        "stacks": " ".join(plain_number(stack, 2) for stack in small_blind_first(allowed)),
        "bounties": " ".join(map(plain_number, small_blind_first(heads))),
        "payouts": format_payouts(terms.payouts),
    }
