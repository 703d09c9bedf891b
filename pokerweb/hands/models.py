import hashlib
import json
from functools import cached_property
from typing import Any

from django.db import models
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from agents.cards.deck import card_names
from agents.review.grades import Grade
from agents.rules.hand import Hand
from pokerweb.accounts.guests import guest_adopted
from pokerweb.accounts.models import User
from pokerweb.jobs.models import Job


class StoredHand(models.Model):
    """One person's hand. `record` holds every card, so pages use `visible`."""

    class Source(models.TextChoices):
        PLAYED = "played"
        UPLOADED = "uploaded"

    owner = models.ForeignKey(User, models.CASCADE)
    source = models.CharField(max_length=10, choices=Source)
    record = models.JSONField()
    digest = models.CharField(max_length=32)
    seat = models.PositiveSmallIntegerField()  # the one that is shown and reviewed
    hero_seat = models.PositiveSmallIntegerField(null=True)  # only this seat counts in the totals
    net_bb = models.FloatField()
    stored_at = models.DateTimeField(default=timezone.now)
    bots = models.JSONField(default=dict)  # their styles, and the policy behind each action
    review = models.JSONField(default=dict)
    loss_bb = models.FloatField(null=True)  # set once the review is whole
    review_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("owner", "digest", name="hand_is_stored_once")]
        indexes = [models.Index(fields=["owner", "id"])]

    def __str__(self) -> str:
        return f"Hand {self.hand.number}"

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.id])

    @classmethod
    def of(cls, hand: Hand, seat: int, **fields: Any) -> "StoredHand":
        record = hand.to_json()
        digest = hashlib.blake2b(json.dumps(record).encode(), digest_size=16).hexdigest()
        net_bb = hand.net[seat] / hand.setup.big_blind
        fields.setdefault("hero_seat", seat)
        return cls(record=record, digest=digest, seat=seat, net_bb=net_bb, **fields)

    @cached_property
    def hand(self) -> Hand:
        return Hand.from_json(self.record)

    @cached_property
    def visible(self) -> Hand:
        return self.hand.seen_by(self.seat)

    @property
    def exportable(self) -> Hand:
        """An uploaded hand holds nothing that its owner's file did not."""
        return self.hand if self.source == self.Source.UPLOADED else self.visible

    @property
    def hole_names(self) -> list[str]:
        return card_names(self.hand.holes[self.seat])

    @property
    def board_names(self) -> list[str]:
        return card_names(self.hand.board)

    @property
    def player_name(self) -> str:
        return self.hand.players[self.seat].name

    @property
    def position(self) -> str:
        return self.hand.setup.position(self.seat)

    @property
    def is_reviewable(self) -> bool:
        return len(self.hand.holes[self.seat]) == 2

    @property
    def worst_grade(self) -> str:
        grades = [decision["grade"] for decision in self.review.get("decisions", [])]
        return str(max(grades, key=list(Grade).index, default=""))

    def view_as(self, seat: int) -> None:
        self.seat, self.net_bb = seat, self.hand.net[seat] / self.hand.setup.big_blind
        self.review, self.loss_bb, self.review_job = {}, None, None
        self.save()


class UploadBatch(models.Model):
    """Part of an upload that is still to be read. Workers may share no disk with the site."""

    job = models.ForeignKey(Job, models.CASCADE)
    sections = models.JSONField()

    def __str__(self) -> str:
        return f"{len(self.sections)} uploaded hands"


@receiver(guest_adopted)
def _adopt_hands(guest: User, user: User, **kwargs: Any) -> None:
    already_theirs = StoredHand.objects.filter(owner=user).values("digest")
    StoredHand.objects.filter(owner=guest).exclude(digest__in=already_theirs).update(owner=user)
