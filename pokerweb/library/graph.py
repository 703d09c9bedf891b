"""The results graph, as coordinates from 0 to 100 for an SVG."""

from typing import Any

import numpy as np

from agents.kernels import Floats

_MOST_POINTS = 500


def results_graph(**series: Floats) -> dict[str, Any]:
    """A line for each series, from what each hand adds to it, oldest first."""
    hands = len(next(iter(series.values())))
    shown = np.unique(np.linspace(0, hands, _MOST_POINTS).astype(int))
    totals = {name: np.append(0, each.cumsum())[shown] for name, each in series.items()}
    low = min(-1, *(each.min() for each in totals.values()))
    high = max(1, *(each.max() for each in totals.values()))
    magnitude = 10 ** np.floor(np.log10((high - low) / 4))
    gap = next(magnitude * size for size in (1, 2, 5, 10) if (high - low) / (magnitude * size) <= 5)
    ticks = (gap * np.arange(np.floor(low / gap), np.ceil(high / gap) + 1)).tolist()

    def height(value: float) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    def line(values: Floats) -> str:
        points = zip(shown.tolist(), values.tolist(), strict=True)
        return " ".join(f"{100 * hand / hands:.2f},{height(value)}" for hand, value in points)

    return {name: line(values) for name, values in totals.items()} | {
        "ticks": [
            {"y": height(tick), "label": f"{tick + 0:,.10g}", "zero": not tick} for tick in ticks
        ],
    }
