"""Adam (Kingma and Ba 2015), in numpy, so that a plain install can train and clone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def no_moments(values: NDArray[Any]) -> NDArray[Any]:
    return np.zeros((2, *values.shape), values.dtype)


def adam(
    gradient: NDArray[Any], moments: NDArray[Any], step: int, beta2: float, floor: float = 0
) -> NDArray[Any]:
    """What to use in place of the gradient. It updates `moments`, and steps count from 1.

    A `floor` under the squares keeps those of unused weights from fading into slow denormals.
    """
    mean, square = moments
    mean += 0.1 * (gradient - mean)
    square += round(1 - beta2, 12) * (gradient**2 + floor - square)
    return mean / (1 - 0.9**step) / (np.sqrt(square / (1 - beta2**step)) + 1e-8)
