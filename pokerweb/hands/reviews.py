"""Reviewing stored hands in the background, a decision at a time."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from agents.review.decisions import METHOD_VERSION, review_decision
from pokerweb.hands.models import StoredHand
from pokerweb.jobs.steps import Step
from pokerweb.jobs.tasks import start_job


def ensure_review(stored: StoredHand) -> None:
    """Start the hand's review, unless it is finished or under way."""
    under_way = stored.review_job and stored.review_job.is_active
    if stored.loss_bb is None and stored.is_reviewable and not under_way:
        with transaction.atomic():
            stored.review_job = start_job(stored.owner, "review", hands=[stored.id])
            stored.save(update_fields=["review_job"])


def review_next_decision(hands: QuerySet[StoredHand], total: int) -> Step:
    waiting = hands.filter(loss_bb=None).order_by("-id")
    stored, left = waiting.first(), waiting.count()
    if stored is None:
        return Step(1)
    own = [
        (view, action) for view, action in stored.visible.decisions() if view.seat == stored.seat
    ]
    decisions = list(stored.review.get("decisions", []))
    if len(decisions) < len(own):
        decisions.append(asdict(review_decision(*own[len(decisions)])))
    is_whole = len(decisions) == len(own)
    # What is within the noise is not known to be a loss at all.
    loss = sum(decision["loss_bb"] for decision in decisions if not decision["within_noise"])

    def save() -> None:
        StoredHand.objects.filter(id=stored.id, seat=stored.seat, loss_bb=None).update(
            review={"method_version": METHOD_VERSION, "decisions": decisions},
            loss_bb=loss if is_whole else None,
        )

    return Step((total - left + (1 if is_whole else len(decisions) / len(own))) / total, save=save)
