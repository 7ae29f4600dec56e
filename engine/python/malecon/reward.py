"""The reward, which an environment's `reward` replaces."""

from collections.abc import Callable, Mapping
from typing import Any

Reward = Callable[[Mapping[str, Any]], Any]
"""Takes a step's `info`, which holds numbers or, in a vector environment, arrays of them."""


def default_reward(info: Mapping[str, Any]) -> Any:
    """A tenth for each metre along the middle of the lane within the limit, less the penalties."""
    return (
        0.1 * info["progress"] / (1 + info["offset"] ** 2)
        - 0.02 * info["speeding"]
        - 5 * info["red_light"]
        - 10 * info["collision"]
        - 10 * info["off_route"]
    )
