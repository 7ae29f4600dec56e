"""Many episodes in one city, stepped together on all cores."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from malecon._native import InputError, Snapshot
from malecon.batch import OUTCOME, Batch, Floats, Observation, Pixels
from malecon.city import Path
from malecon.env import DriveEnv, Info
from malecon.options import Options

Flags = NDArray[np.bool_]


class DriveVectorEnv(VectorEnv[Observation, Floats, NDArray[Any]]):
    """It gives what as many `DriveEnv`s would. One that has ended begins again on its next step."""

    metadata = {**DriveEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        threads: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        threads = (os.cpu_count() or 1) if threads is None else threads
        for name, value in (("num_envs", num_envs), ("threads", threads)):
            if value < 1:
                raise InputError(f"{name} is {value}, and should be 1 or more.")
        self._batch = Batch(num_envs, threads, render_mode, options)
        self._is_seeded = False
        self._has_ended = np.zeros(num_envs, np.bool_)
        self.city = self._batch.city
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """One seed stands for itself and the next few. `options` may have a `reset_mask`."""
        if seed is None and not self._is_seeded:
            seed = int(self.np_random.integers(2**63))
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else self._one_each("seed", seed)
        chosen = self._one_each(
            "reset_mask", (options or {}).get("reset_mask", [True] * len(seeds))
        )
        self._is_seeded = True
        arrays = self._batch.arrays(self.num_envs)
        self._batch.episodes.reset([one and one % 2**64 for one in seeds], chosen, *arrays)
        return self._observed(*arrays)[:2]

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        began_again = self._has_ended
        arrays = self._batch.arrays(self.num_envs)
        self._batch.episodes.step(self._batch.actions(actions, self.num_envs), True, *arrays)
        observation, info, terminated, truncated = self._observed(*arrays)
        reward = np.where(began_again, 0, self._batch.reward(info))
        return observation, reward, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """The view from above of each, if there is a `render_mode`."""
        return tuple(map(self._batch.film, range(self.num_envs))) if self.render_mode else None

    def snapshot(self) -> list[Snapshot]:
        """One for each episode, as `DriveEnv.snapshot` gives it."""
        return [self._batch.episodes.snapshot(index) for index in range(self.num_envs)]

    def restore(self, snapshots: Sequence[Snapshot]) -> tuple[Observation, Info]:
        self._is_seeded = True
        arrays = self._batch.arrays(self.num_envs)
        self._batch.episodes.restore(self._one_each("snapshots", snapshots), *arrays)
        return self._observed(*arrays)[:2]

    def save(self, index: int, path: Path) -> None:
        """Writes one episode so far as a .drive file. One that has just ended is still there."""
        self._batch.episodes.save(index, path)

    def _one_each(self, name: str, values: Sequence[Any]) -> list[Any]:
        if len(values) != self.num_envs:
            raise InputError(f"{name} has {len(values)} items, and should have {self.num_envs}.")
        return list(values)

    def _observed(
        self, numbers: Floats, pictures: Pixels
    ) -> tuple[Observation, Info, Flags, Flags]:
        info: Info = dict(zip(OUTCOME, numbers.T, strict=False))
        terminated, truncated = info.pop("terminated") > 0, info.pop("truncated") > 0
        self._has_ended = terminated | truncated
        everywhere = np.ones(self.num_envs, np.bool_)
        info |= {f"_{name}": everywhere for name in info}  # Gymnasium's masks
        return self._batch.observation(numbers, pictures), info, terminated, truncated
