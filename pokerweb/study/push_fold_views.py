from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from agents.solving.push_fold import MAX_ANTE, MAX_STACK, MIN_STACK, solve_push_fold
from pokerweb.study.forms import PushFoldForm, error_lines


def page(request: HttpRequest) -> HttpResponse:
    bounds = {"least": MIN_STACK, "most": MAX_STACK, "most_ante": MAX_ANTE}
    return render(request, "study/push_fold.html", bounds)


def charts(request: HttpRequest) -> JsonResponse:
    """Solved in the request, as that is quicker than a job's round trip."""
    form = PushFoldForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"error": " ".join(error_lines(form))})
    found = solve_push_fold(form.cleaned_data["stack"], form.cleaned_data["ante"] or 0.0)
    both = {
        name: {
            "frequencies": each.frequencies.tolist(),
            "evs": each.evs.tolist(),
            "share": each.share,
        }
        for name, each in (("push", found.push), ("call", found.call))
    }
    return JsonResponse(both | {"value": found.value, "exploitability": found.exploitability})
