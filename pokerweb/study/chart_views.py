import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from agents.errors import PokerError, quoted, sentence
from agents.solving.blueprint.charts import chart_of
from agents.solving.blueprint.library import load_blueprint
from agents.solving.blueprint.plans import plans_of
from agents.solving.blueprint.strategy import Blueprint

_TITLES = {
    "nolimit6": "No-limit, six-handed",
    "nolimit2": "No-limit, heads-up",
    "limit6": "Limit, six-handed",
    "limit3": "Limit, three-handed",
    "limit2": "Limit, heads-up",
}


def _stacks(game: str) -> list[str]:
    """Limit has one chart for all of them."""
    return [name for name in plans_of(game) if name.isdigit()]


def page(request: HttpRequest) -> HttpResponse:
    stacks = {game: _stacks(game) for game in _TITLES}
    return render(request, "study/charts.html", {"games": _TITLES, "stacks": stacks})


def chart(request: HttpRequest) -> JsonResponse:
    try:
        blueprint = _blueprint(request.GET.get("game", ""), request.GET.get("stack", ""))
        found = chart_of(
            blueprint, [code for code in request.GET.get("line", "").split("-") if code]
        )
    except PokerError as error:
        return JsonResponse({"error": sentence(error)})
    turns = [
        {"position": position, "options": [option._asdict() for option in options]}
        for position, options in found.turns
    ]
    evs = np.where(np.isnan(found.evs), np.array(None), found.evs.round(2))
    by_cell = {"reach": found.reach, "frequencies": found.frequencies.T, "evs": evs.T}
    lists = {name: array.tolist() for name, array in by_cell.items()}
    return JsonResponse(found._asdict() | lists | {"turns": turns})


def _blueprint(game: str, stack: str) -> Blueprint:
    if game not in _TITLES:
        raise PokerError(f"there are no charts for the game {quoted(game)}")
    stacks = _stacks(game)
    if stacks and stack not in stacks:
        raise PokerError(f"the stack must be {', '.join(stacks[:-1])} or {stacks[-1]} bb")
    return load_blueprint(game, stack if stacks else "main")
