import uuid
from typing import Any

from django.db import models
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from pokerweb.accounts.guests import guest_adopted
from pokerweb.accounts.models import User
from pokerweb.tables.state import TableState


class Table(models.Model):
    """`state` holds the deck, so it never leaves the server. Browsers get snapshots."""

    class Speed(models.TextChoices):
        SLOW = "slow"
        NORMAL = "normal"
        FAST = "fast"
        INSTANT = "instant"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    title = models.CharField(max_length=80)
    version = models.PositiveIntegerField(default=0)  # every change to `state` is conditional on it
    state = models.JSONField()
    speed = models.CharField(max_length=10, choices=Speed, default=Speed.NORMAL)
    skipped_hand = models.PositiveIntegerField(default=0)  # bots play this one without pauses
    bot_due = models.DateTimeField(null=True, db_index=True)  # set while a bot owes an action
    updated = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def place(self) -> int | None:
        return TableState.from_json(self.state).place

    @property
    def group(self) -> str:
        return f"table.{self.id}"


class BotFault(models.Model):
    """A bot failed or was late, and the table went on without it."""

    happened = models.DateTimeField(default=timezone.now)
    style = models.CharField(max_length=32)
    table = models.UUIDField()
    hand_number = models.PositiveIntegerField()
    cause = models.CharField(max_length=300)
    details = models.TextField(blank=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"{self.style}: {self.cause}"


@receiver(guest_adopted)
def _adopt_tables(guest: User, user: User, **kwargs: Any) -> None:
    Table.objects.filter(owner=guest).update(owner=user)
