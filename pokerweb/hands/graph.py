"""The results graph, as coordinates from 0 to 100 for an SVG."""

from collections.abc import Sequence
from typing import Any

import numpy as np

_MOST_POINTS = 500


def results_graph(results: Sequence[tuple[float, float | None]]) -> dict[str, Any]:
    """From each hand's result and EV lost, oldest first."""
    by_hand = np.nan_to_num(np.array([(0, 0), *results], dtype=float))
    won, lost = by_hand[:, 0].cumsum(), -by_hand[:, 1].cumsum()
    low, high = min(won.min(), lost.min(), -1), max(won.max(), 1)
    magnitude = 10 ** np.floor(np.log10((high - low) / 4))
    gap = next(magnitude * size for size in (1, 2, 5, 10) if (high - low) / (magnitude * size) <= 5)
    ticks = gap * np.arange(np.floor(low / gap), np.ceil(high / gap) + 1)
    shown = np.unique(np.linspace(0, len(results), _MOST_POINTS).astype(int))

    def height(value: float) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    def line(totals: np.ndarray) -> str:
        return " ".join(f"{100 * hand / len(results):.2f},{height(totals[hand])}" for hand in shown)

    return {
        "won": line(won),
        "lost": line(lost),
        "ticks": [
            {"y": height(tick), "label": f"{tick + 0:,.10g}", "zero": not tick} for tick in ticks
        ],
    }
