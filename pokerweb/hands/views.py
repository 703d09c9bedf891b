from collections.abc import AsyncIterator
from typing import Any
from uuid import UUID

import numpy as np
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from agents.errors import PokerError
from agents.histories.phh_writer import write_phh, write_section
from agents.review.decisions import METHOD
from pokerweb.accounts.guests import signed_in_user, user_or_new_guest
from pokerweb.hands.graph import results_graph
from pokerweb.hands.models import StoredHand
from pokerweb.hands.reviews import ensure_review
from pokerweb.hands.scenes import final_log, replay_scenes
from pokerweb.hands.uploads import start_upload
from pokerweb.jobs.models import Job
from pokerweb.jobs.tasks import start_job
from pokerweb.jobs.views import own_job

PAGE_SIZE = 30
_HANDS_FOR_AN_INTERVAL = 30


def _own_hands(request: HttpRequest) -> QuerySet[StoredHand]:
    return StoredHand.objects.filter(owner=signed_in_user(request)).order_by("-id")


def _chosen_hands(request: HttpRequest) -> QuerySet[StoredHand]:
    source, hands = request.GET.get("source"), _own_hands(request)
    return hands.filter(source=source) if source in StoredHand.Source.values else hands


def hand_list(request: HttpRequest) -> HttpResponse:
    # The job is read first: if it ends meanwhile, the page is told and fetches itself again.
    reviews = Job.objects.filter(owner=signed_in_user(request), kind="review")
    job, hands = reviews.filter(state=Job.State.ACTIVE).first(), _chosen_hands(request)
    page = Paginator(hands, PAGE_SIZE).get_page(request.GET.get("page"))
    waiting = [stored.id for stored in page if stored.loss_bb is None and stored.is_reviewable]
    if request.method == "POST" and waiting:
        try:
            start_job(user_or_new_guest(request), "review", hands=waiting)
        except PokerError as error:
            messages.error(request, f"Cannot review them, as {error}.")
        return redirect(request.get_full_path())
    results = list(hands.reverse().filter(seat=F("hero_seat")).values_list("net_bb", "loss_bb"))
    context = {
        "page": page,
        "waiting": waiting,
        "job": job,
        "has_uploads": _own_hands(request).filter(source=StoredHand.Source.UPLOADED).exists(),
    }
    return render(request, "hands/list.html", context | (_summary(results) if results else {}))


def _summary(results: list[tuple[float, float | None]]) -> dict[str, Any]:
    nets = np.array([net for net, _ in results])
    losses = [loss for _, loss in results if loss is not None]
    enough = len(nets) >= _HANDS_FOR_AN_INTERVAL
    return {
        "counted": len(results),
        "graph": results_graph(results),
        "net": nets.sum(),
        "rate": 100 * nets.mean(),
        "interval": 196 * nets.std(ddof=1) / np.sqrt(len(nets)) if enough else None,
        "lost": sum(losses),
        "reviewed": len(losses),
    }


def review(request: HttpRequest, hand_id: int) -> HttpResponse:
    hands = _own_hands(request)
    stored = get_object_or_404(hands.select_related("review_job"), id=hand_id)
    try:
        ensure_review(stored)
    except PokerError as error:
        messages.error(request, f"This hand is not reviewed yet, as {error}.")
    hand, uploaded = stored.visible, stored.source == StoredHand.Source.UPLOADED
    known = [seat for seat, hole in enumerate(stored.hand.holes) if uploaded and len(hole) == 2]
    context = {
        "stored": stored,
        "method": METHOD,
        "table_url": _table_url(request),
        "newer": hands.filter(id__gt=hand_id).values_list("id", flat=True).last(),
        "older": hands.filter(id__lt=hand_id).values_list("id", flat=True).first(),
        "players": {seat: hand.players[seat].name for seat in known},
        "page": {
            "scenes": replay_scenes(hand, stored.seat),
            "log": final_log(hand),
            "reviewable": stored.is_reviewable,
            "decisions": stored.review.get("decisions", []),
            "job": stored.review_job_id if stored.loss_bb is None else None,
            "decisions_url": reverse("decisions", args=[hand_id]),
        },
    }
    return render(request, "hands/review.html", context)


def _table_url(request: HttpRequest) -> str | None:
    """The table that this review was opened from."""
    try:
        return reverse("table", args=[UUID(request.GET.get("table", ""))])
    except ValueError:
        return None


def decisions(request: HttpRequest, hand_id: int) -> JsonResponse:
    stored = get_object_or_404(_own_hands(request), id=hand_id)
    return JsonResponse({"decisions": stored.review.get("decisions", [])})


@require_POST
def change_seat(request: HttpRequest, hand_id: int) -> HttpResponse:
    stored = get_object_or_404(_own_hands(request), id=hand_id, source=StoredHand.Source.UPLOADED)
    seats = [str(seat) for seat in range(stored.hand.setup.seats)]
    if request.POST.get("seat") not in seats:
        raise Http404
    stored.view_as(int(request.POST["seat"]))
    return redirect(stored)


def _attachment(name: str) -> dict[str, str]:
    return {
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{name}"',
    }


def download(request: HttpRequest, hand_id: int) -> HttpResponse:
    stored = get_object_or_404(_own_hands(request), id=hand_id)
    return HttpResponse(write_phh(stored.exportable), headers=_attachment(f"hand-{hand_id}.phh"))


def download_all(request: HttpRequest) -> StreamingHttpResponse:
    hands = _chosen_hands(request).reverse().defer("review", "bots")

    async def pieces() -> AsyncIterator[str]:
        place = 0
        async for stored in hands.aiterator(chunk_size=20):
            place += 1
            yield write_section(stored.exportable, place)

    return StreamingHttpResponse(pieces(), headers=_attachment("hands.phhs"))


def upload(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"limit": settings.MAX_UPLOAD_BYTES}
    if request.method == "POST":
        context["player"] = player = request.POST.get("player", "")
        try:
            job = start_upload(user_or_new_guest(request), request.FILES.getlist("files"), player)
            return redirect("upload-report", job.id)
        except PokerError as error:
            context["error"] = error
    return render(request, "hands/upload.html", context)


@require_POST
def remove_uploads(request: HttpRequest) -> HttpResponse:
    removed, _ = _own_hands(request).filter(source=StoredHand.Source.UPLOADED).delete()
    messages.success(request, f"Uploaded hands removed: {removed:,}.")
    return redirect("hands")


def upload_report(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = own_job(request, job_id, kind="upload")  # first, so that the hands are at least as new
    latest = _own_hands(request).filter(source=StoredHand.Source.UPLOADED).first()
    context = {"job": job, "latest": latest}
    return render(request, "hands/upload_report.html", context)
