from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.errors import PokerError, sentence
from pokerweb.accounts.guests import required_user
from pokerweb.collusion.forms import HandsForm
from pokerweb.collusion.jobs import MOST_HANDS, start_screening
from pokerweb.collusion.models import Screening
from pokerweb.collusion.reports import SCORES, score_text
from pokerweb.collusion.sources import address_of, hands_by_id
from pokerweb.jobs.tasks import cancel_job

_LISTED = 30


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"collusion/{name}.html", admin.site.each_context(request) | context)


def _own(request: HttpRequest, screening_id: int) -> Screening:
    return get_object_or_404(Screening, id=screening_id, owner=required_user(request))


def choose(request: HttpRequest) -> HttpResponse:
    user = required_user(request)
    form = HandsForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(start_screening(user, form.title, form.cleaned_data))
        except PokerError as error:
            form.add_error(None, sentence(error))
    earlier = Screening.objects.filter(owner=user).select_related("job")[:_LISTED]
    context = {"form": form, "earlier": earlier, "most_hands": MOST_HANDS}
    return _page(request, "choose", title="Collusion screen", **context)


def report(request: HttpRequest, screening_id: int) -> HttpResponse:
    screening = _own(request, screening_id)
    if request.headers.get("HX-Request") and not screening.is_running:
        return HttpResponse(headers={"HX-Refresh": "true"})
    pairs = [_with_texts(pair) for pair in (screening.report or {}).get("pairs", [])]
    return _page(request, "report", title=screening.title, screening=screening, pairs=pairs)


def pair(request: HttpRequest, screening_id: int, rank: int) -> HttpResponse:
    screening = _own(request, screening_id)
    pairs = (screening.report or {}).get("pairs", [])
    if not 0 < rank <= len(pairs):
        raise Http404
    found, hands = _with_texts(pairs[rank - 1]), []
    for source, hand_id in found["weightiest"]:
        if hand := hands_by_id(source, [hand_id]).get(hand_id):
            blind, seats = hand.setup.big_blind, map(hand.seat_of, found["players"])
            nets = [None if seat is None else hand.net[seat] / blind for seat in seats]
            address, pot = address_of(source, hand_id), sum(hand.course.spent) / blind
            hands.append({"number": hand.number, "address": address, "pot": pot, "nets": nets})
    title = " and ".join(found["players"])
    return _page(request, "pair", title=title, screening=screening, pair=found, hands=hands)


def _with_texts(pair: dict[str, Any]) -> dict[str, Any]:
    return pair | {"scores": [score_text(pair, score) for score in SCORES]}


@require_POST
def remove(request: HttpRequest, screening_id: int) -> HttpResponse:
    screening = _own(request, screening_id)
    if screening.job:
        cancel_job(screening.job)
        screening.job.delete()
    screening.delete()
    return redirect("collusion")
