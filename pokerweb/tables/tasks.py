"""What a table leaves to workers. A task is keyed on its version, so a late one is dropped."""

import logging
import random
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from operator import methodcaller

import numpy as np
from django.db import DatabaseError
from django.db.models import Q
from django.utils import timezone

from agents.bots.catalogue import make_bot
from agents.play.bot import Budget
from pokerweb.celery import app
from pokerweb.hands.reasoning import policy_of
from pokerweb.tables.coach import give_verdict
from pokerweb.tables.dealer import Dealer, StaleError
from pokerweb.tables.models import Table
from pokerweb.tables.shared import clocks
from pokerweb.tables.what_if import deal_again

_THINKING_SHARE = 0.8  # of the budget: a search looks at the clock only between batches
LATENESS_ALLOWED = 0.25  # seconds, for a busy machine
_UNWATCHED = timedelta(seconds=2)  # a clock this far past its end had no process to enforce it


@app.task
def bot_turn(table_id: str, version: int) -> None:
    dealer = _still_at(table_id, version)
    if dealer is None or (style := dealer.acting_style) is None:
        return
    seat, rng = dealer.deal.betting.actor, np.random.default_rng()
    view, started = dealer.deal.view(seat), time.monotonic()
    answer: Callable[[Dealer], None]
    try:
        decision = make_bot(style.kind, style.parameters).decide(
            view,
            dealer.state.seated(seat).memory,
            Budget(seconds=_THINKING_SHARE * style.time_budget),
            rng,
        )
        action = decision.sample(rng)
        dealer.deal.betting.require_legal(action)
        policy = policy_of(decision, view, dealer.state.human_seat)
    except Exception as error:
        answer = methodcaller("fall_back", f"failed: {error!r}", traceback.format_exc())
    else:
        seconds = time.monotonic() - started
        if seconds > style.time_budget + LATENESS_ALLOWED:
            cause = f"late: took {seconds:.2f} s of {style.time_budget:g} s"
            answer = methodcaller("fall_back", cause)
        else:
            answer = methodcaller("act", action, policy)
    dealer.answer(answer)


@app.task
def coach_turn(table_id: str, version: int) -> None:
    if (dealer := _still_at(table_id, version)) and dealer.state.awaits_coach:
        dealer.answer(give_verdict)


def _still_at(table_id: str, version: int) -> Dealer | None:
    table = Table.objects.filter(id=table_id).first()
    return Dealer(table) if table and table.is_at_turn_of(version) else None


@app.task
def what_if_deal(table_id: str, version: int) -> None:
    if table := Table.objects.filter(id=table_id, version=version).first():
        deal_again(dealer := Dealer(table))
        with suppress(StaleError):
            dealer.commit()


def act_for_overdue_bots() -> None:
    """And for people who are out of time, and deal at a shared table whose break is over.

    Web processes run it, so tables go on even when a worker hangs or none is running.
    """
    now = timezone.now()
    _at_each(Q(bot_due__lt=now), methodcaller("fall_back", "late: no worker answered in time"))
    _at_each(Q(clock_due__lt=now), Dealer.run_out_clock)


def ask_again_for_owed_turns() -> None:
    for table in Table.objects.exclude(bot_due=None):
        Dealer(table).ask_again()
    # Nobody could act while the site was down, so nobody is folded for it.
    unwatched = Q(clock_due__lt=timezone.now() - _UNWATCHED)
    _at_each(unwatched, lambda dealer: clocks.restart(dealer.state))


def _at_each(overdue: Q, make: Callable[[Dealer], None]) -> None:
    """In a random order and one at a time, so that processes share the work and seldom collide."""
    tables = Table.objects.filter(overdue)
    ids = list(tables.values_list("id", flat=True))
    for table_id in random.sample(ids, len(ids)):
        if table := tables.filter(id=table_id).first():
            try:
                make(dealer := Dealer(table))
                dealer.commit()
            except StaleError:
                pass
            except DatabaseError:
                raise
            except Exception:  # which must not hold up the other tables
                logging.getLogger(__name__).exception("Table %s could not go on", table_id)
