"""What the benchmarks share: choosing their parts, timing, and writing a win rate."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
_Part = TypeVar("_Part", bound=Callable[..., object])


def chosen(parts: Sequence[_Part], names: Sequence[str]) -> list[_Part]:
    """The functions that are named, or all of them."""
    known = [part.__name__ for part in parts]
    for name in names:
        if name not in known:
            raise SystemExit(f"there is no part {name!r}: choose from {', '.join(known)}")
    return [part for part in parts if part.__name__ in names or not names]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    return statistics.median(timed(work)[0] for _ in range(repeats))


def win_rate(result: Mapping[str, Any], decimals: int = 0) -> str:
    text = f"{result['bb_per_100']:+,.{decimals}f} ± {result['ci95']:,.{decimals}f}"
    return text.replace("-", "−")
