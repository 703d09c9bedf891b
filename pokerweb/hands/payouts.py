"""The prizes of an owner's tournaments, which turn chip EV into ICM."""

from django.db.models import QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.dispatch import receiver

from pokerweb.accounts.guests import guest_adopted
from pokerweb.accounts.models import User
from pokerweb.hands.listing import TOURNAMENT, player_key
from pokerweb.hands.models import Payouts, StoredHand
from pokerweb.postgresql.lookups import Parsed


def takes_payouts(stored: StoredHand) -> bool:
    """A history in chips may be of a tournament without saying so."""
    is_in_chips = not stored.hand.currency and stored.source != StoredHand.Source.PLAYED
    return bool(stored.hand.tournament) or is_in_chips


def payouts_of(stored: StoredHand) -> list[float]:
    if not takes_payouts(stored):
        return []
    found = Payouts.objects.filter(owner_id=stored.owner_id, tournament=_key(stored))
    return found.values_list("prizes", flat=True).first() or []


def keep_payouts(stored: StoredHand, prizes: list[float]) -> None:
    Payouts.objects.update_or_create(
        owner_id=stored.owner_id, tournament=_key(stored), defaults={"prizes": prizes}
    )


def same_tournament(stored: StoredHand) -> QuerySet[StoredHand]:
    """A hand that names none stands alone."""
    own = StoredHand.objects.filter(owner_id=stored.owner_id)
    if not stored.hand.tournament:
        return own.filter(id=stored.id)
    # Without the cast, a name that is all digits is compared as a number, and never matches.
    named = own.alias(whole=Parsed("record")).alias(name=Cast(KT("whole__tournament"), TextField()))
    return named.filter(venue=stored.venue, stakes=TOURNAMENT, name=stored.hand.tournament)


def _key(stored: StoredHand) -> str:
    return player_key(stored.venue, stored.hand.tournament or f"\0{stored.digest}")


@receiver(guest_adopted)
def _adopt_payouts(guest: User, user: User, **kwargs: object) -> None:
    known = Payouts.objects.filter(owner=user).values("tournament")
    Payouts.objects.filter(owner=guest).exclude(tournament__in=known).update(owner=user)
