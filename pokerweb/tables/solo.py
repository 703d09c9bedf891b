"""One person's own tables, against bots."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from agents.errors import PokerError
from pokerweb.accounts.models import User
from pokerweb.hands.room import HAND_BYTES, REVIEW_BYTES, claim_room
from pokerweb.styles.models import Style
from pokerweb.tables.dealer import Dealer, StaleError, player_of, seated_style
from pokerweb.tables.models import Table
from pokerweb.tables.state import Chair, Rules, TableState

MAX_TABLES = 50  # for one user


def open_table(
    owner: User, rules: Rules, opponents: Sequence[Style], challenged: str = "", title: str = ""
) -> Table:
    if Table.open_for(owner).count() >= MAX_TABLES:
        raise PokerError(f"you have {MAX_TABLES} tables open: leave one first")
    claim_room(owner, HAND_BYTES + REVIEW_BYTES)
    own = Chair(player_of(owner), rules.buy_in, rules.buy_in)
    state = TableState(rules, [own], big_blind_chair=secrets.randbelow(len(opponents) + 1))
    for style in opponents:
        state.chairs.append(state.bot_chair(seated_style(style)))
    state.start_hand({})
    title = f"Heads-up against {opponents[0].title}" if challenged else title or state.game
    table = Table(owner=owner, title=title, challenged=challenged, state=state.to_json())
    return Dealer(table).open()


def forget_at_tables(owner: User) -> None:
    """At once, even in the middle of a hand."""
    waiting = list(Table.objects.filter(owner=owner).values_list("id", flat=True))
    while waiting:
        with suppress(StaleError):  # the table moved on, so it is loaded again
            table = Table.objects.filter(id=waiting[-1]).first()
            if table and (dealer := Dealer(table)).minds.forget():
                dealer.commit()
            waiting.pop()
