"""Some episodes, and the arrays that they are observed in. Both environments are built on it."""

import math
import warnings
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from malecon import _native
from malecon.city import City
from malecon.options import Options
from malecon.reward import default_reward

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]
Observation = dict[str, NDArray[Any]]

# These are in the order of malecon/agent/episode.hpp. The parts have their least and their most.
FAULTS = ("speeding", "collision", "red_light", "off_route")
OUTCOME = ("progress", "offset", *FAULTS, "arrived", "terminated", "truncated", "x", "y", "heading")
CAR = [(-100, 100), (-100, 100), (-32, 32), (-1000, 1000), (-1, 1), (-10, 10)]
LANE = [(-250, 250), (-3.2, 3.2), (0, 100), (0, 150), (0, 100), (0, 1), (0, 1), (0, 1)]
ROUTE = [[(-400, 400)] * 2] * 12
USER = [(0, 1), *[(-5200, 5200)] * 2, *[(-1, 1)] * 2, (-150, 150), *[(0, 200)] * 2, (0, 1)]

ALGORITHMS = {
    "tbv": (True, False),
    "basic": (False, False),
    "tbv+relocation": (True, True),
    "relocation": (False, True),
}
FILM_PIXELS = 400


def _box(limits: ArrayLike) -> spaces.Box:
    both = np.array(limits, np.float32)
    return spaces.Box(both[..., 0], both[..., 1])


def _check(options: Options, render_mode: str | None) -> None:
    if unknown := options.keys() - Options.__annotations__.keys():
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"{min(unknown)} is not a keyword of this environment. They are: {known}.")
    if render_mode not in (None, "rgb_array"):
        raise _native.InputError(f"render_mode is {render_mode!r}, and should be 'rgb_array'.")
    if (algorithm := options.get("algorithm")) not in (None, *ALGORITHMS):
        names = ", ".join(ALGORITHMS)
        raise _native.InputError(f"algorithm is {algorithm!r}, and should be one of: {names}.")
    for key in ("cars", "people", "beams", "users", "picture"):
        value = options.get(key)
        if value is not None and not (isinstance(value, int | np.integer) and 0 <= value < 2**31):
            raise _native.InputError(f"{key} is {value!r}, and should be a whole number from 0 up.")


class Batch:
    """Each call fills fresh arrays and hands out views of them, so none is copied or reused."""

    def __init__(self, count: int, threads: int, render_mode: str | None, options: Options) -> None:
        _check(options, render_mode)
        city = options.get("city", "bahia")
        algorithm = options.get("algorithm")
        beams, users = options.get("beams", 64), options.get("users", 8)
        lidar_range = options.get("lidar_range", 50)
        self.city = city if isinstance(city, City) else City(city)
        self.count = count
        self.reward = options.get("reward", default_reward)
        self._pixels = options.get("picture", 0)
        self.episodes = _native.Episodes(
            venue=self.city.venue,
            count=count,
            threads=threads,
            cars=options.get("cars"),
            people=options.get("people"),
            algorithm=ALGORITHMS[algorithm] if algorithm else None,
            sight_range=options.get("sight_range"),
            seconds=options.get("seconds"),
            beams=beams,
            lidar_range=lidar_range,
            users=users,
            picture=self._pixels,
        )
        for warning in self.episodes.warnings()[len(self.city.warnings) :]:
            warnings.warn(warning, stacklevel=3)

        parts = {
            "car": _box(CAR),
            "lane": _box(LANE),
            "route": _box(ROUTE),
            "users": _box([USER] * users),
            "lidar": _box([(0, lidar_range)] * beams),
        }
        self._columns: list[tuple[str, slice, tuple[int, ...]]] = []
        self._size = len(OUTCOME)
        for name, box in parts.items():
            end = self._size + math.prod(box.shape)
            self._columns.append((name, slice(self._size, end), box.shape))
            self._size = end
        if self._pixels:
            parts["picture"] = spaces.Box(0, 255, (self._pixels, self._pixels, 3), np.uint8)
        self.observation_space = spaces.Dict(dict(parts))
        self.action_space = spaces.Box(-1, 1, (2,), np.float32)

    def arrays(self, *rows: int) -> tuple[Floats, Pixels]:
        """For the episodes to fill in: with `rows` in a vector environment, and otherwise none."""
        return (
            np.empty((*rows, self._size), np.float32),
            np.empty((*rows, self._pixels, self._pixels, 3), np.uint8),
        )

    def observation(self, numbers: Floats, pictures: Pixels) -> Observation:
        rows = numbers.shape[:-1]
        views: Observation = {
            name: numbers[..., columns].reshape(rows + shape)
            for name, columns, shape in self._columns
        }
        if self._pixels:
            views["picture"] = pictures
        return views

    def actions(self, given: ArrayLike, *rows: int) -> Floats:
        actions = np.ascontiguousarray(given, np.float32)
        if actions.shape != (*rows, 2):
            raise _native.InputError(
                f"The action's shape is {actions.shape}, and should be {(*rows, 2)}."
            )
        return actions

    def film(self, index: int) -> Pixels:
        picture = np.empty((FILM_PIXELS, FILM_PIXELS, 3), np.uint8)
        self.episodes.draw(index, FILM_PIXELS, picture)
        return picture
