from contextlib import suppress
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower

from agents.arena.rating import shipped_ratings
from agents.arena.trial import Contender
from agents.bots.catalogue import KINDS, make_bot
from agents.errors import PokerError, sentence
from agents.play.bot import Bot
from pokerweb.jobs.models import Job
from pokerweb.styles.difficulty import Difficulty


class Style(models.Model):
    name = models.SlugField(
        max_length=32, help_text="Shown at the table and used in commands, such as river-bluffer."
    )
    kind = models.CharField(max_length=40)
    description = models.CharField(
        max_length=120, blank=True, help_text="One line, for players choosing an opponent."
    )
    parameters = models.JSONField(default=dict, blank=True)
    time_budget = models.FloatField(
        default=1.0,
        validators=[MinValueValidator(0.05), MaxValueValidator(30)],
        help_text="Seconds for a decision. A bot that is late checks or folds.",
    )
    enabled = models.BooleanField(default=True, help_text="Offered in the lobby.")
    built_in = models.BooleanField(default=False, editable=False)
    preview = models.JSONField(default=dict, editable=False)
    preview_job = models.ForeignKey(Job, models.SET_NULL, null=True, editable=False)
    rating = models.JSONField(default=dict, editable=False)  # its latest measurement

    class Meta:
        ordering = ("id",)
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="style_name_is_unique",
                violation_error_message="A style with this name already exists.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        try:
            self.bot()
        except PokerError as error:
            raise ValidationError(sentence(error)) from None

    def bot(self) -> Bot[Any]:
        return make_bot(self.kind, self.parameters)

    def contender(self) -> Contender:
        return Contender(name=self.name, kind=self.kind, parameters=self.parameters)

    @cached_property
    def difficulty(self) -> Difficulty:
        """Any measurement of these very values counts, so undoing an edit restores it."""
        shipped = shipped_ratings()
        with suppress(PokerError):  # its kind may no longer be installed
            fingerprint = self.contender().fingerprint
            for rating in (self.rating, *shipped.values()):
                if rating.get("fingerprint") == fingerprint:
                    return Difficulty(rating)
        earlier = self.rating or (shipped.get(self.name, {}) if self.built_in else {})
        return Difficulty(earlier, is_stale=bool(earlier))

    @property
    def is_installed(self) -> bool:
        """A plugin may be removed while styles of its kind remain."""
        return self.kind in KINDS

    @property
    def line(self) -> str:
        if not self.is_installed:
            return "Cannot play, as its kind is not installed."
        return self.description or KINDS[self.kind].summary

    @staticmethod
    def offered() -> "models.QuerySet[Style]":
        return Style.objects.filter(enabled=True, kind__in=list(KINDS))

    def clone(self) -> "Style":
        """A copy that stays out of the lobby until it is enabled."""
        number, stem = 2, self.name[:28]
        while Style.objects.filter(name__iexact=f"{stem}-{number}").exists():
            number += 1
        kept = {f: getattr(self, f) for f in ("kind", "description", "parameters", "time_budget")}
        kept["rating"] = self.difficulty.rating
        return Style.objects.create(name=f"{stem}-{number}", enabled=False, **kept)
