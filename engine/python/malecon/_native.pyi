import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

class InputError(ValueError): ...
class Snapshot: ...

class Venue:
    def __init__(
        self,
        name: str | os.PathLike[str],
        terrain: Sequence[str | os.PathLike[str]],
        has_parked_cars: bool,
        levels: dict[str, str],
        /,
    ) -> None: ...
    @property
    def warnings(self) -> list[str]: ...
    @property
    def credit(self) -> str: ...

class Episodes:
    def __init__(
        self,
        venue: Venue,
        count: int,
        threads: int,
        cars: int | None,
        people: int | None,
        algorithm: tuple[bool, bool] | None,
        sight_range: float | None,
        seconds: float | None,
        beams: int,
        lidar_range: float,
        users: int,
        picture: int,
    ) -> None: ...
    @property
    def size(self) -> int: ...
    def reset(
        self,
        seeds: Sequence[int | None],
        chosen: Sequence[bool],
        observations: NDArray[np.float32],
        pictures: NDArray[np.uint8],
        /,
    ) -> None: ...
    def step(
        self,
        actions: NDArray[np.float32],
        begins_again: bool,
        observations: NDArray[np.float32],
        pictures: NDArray[np.uint8],
        /,
    ) -> None: ...
    def restore(
        self,
        snapshots: Sequence[Snapshot],
        observations: NDArray[np.float32],
        pictures: NDArray[np.uint8],
        /,
    ) -> None: ...
    def draw(self, index: int, pixels: int, picture: NDArray[np.uint8], /) -> None: ...
    def snapshot(self, index: int, /) -> Snapshot: ...
    def save(self, index: int, path: str | os.PathLike[str], /) -> None: ...
    def seed(self, index: int, /) -> int: ...
    def warnings(self) -> list[str]: ...
