"""`malecon/Drive-v0`: one car, and a route to follow through the traffic."""

from typing import Any

import gymnasium
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from malecon._native import Snapshot
from malecon.batch import OUTCOME, Batch, Floats, Observation, Pixels
from malecon.city import Path
from malecon.options import Options

Info = dict[str, Any]


class DriveEnv(gymnasium.Env[Observation, Floats]):
    """A step is 0.1 s. An action is the steering, to the left, and the pedal, each from -1 to 1."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self._batch = Batch(1, 1, render_mode, options)
        self._is_seeded = False
        self.city = self._batch.city
        self.render_mode = render_mode
        self.observation_space = self._batch.observation_space
        self.action_space = self._batch.action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """With no seed, the episode follows from the last; the very first is left to chance."""
        super().reset(seed=seed)
        if seed is None and not self._is_seeded:
            seed = int(self.np_random.integers(2**63))
        self._is_seeded = True
        arrays = self._batch.arrays()
        self._batch.episodes.reset([None if seed is None else seed % 2**64], [True], *arrays)
        return self._observed(*arrays)[:2]

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        """An action beyond -1 or 1 counts as that."""
        arrays = self._batch.arrays()
        self._batch.episodes.step(self._batch.actions(action), False, *arrays)
        observation, info, terminated, truncated = self._observed(*arrays)
        return observation, float(self._batch.reward(info)), terminated, truncated, info

    def render(self) -> Any:
        """The view from above, if there is a `render_mode`."""
        return self._batch.film(0) if self.render_mode else None

    @property
    def episode_seed(self) -> int:
        """With which `reset` would begin this episode again."""
        return self._batch.episodes.seed(0)

    def snapshot(self) -> Snapshot:
        """Of the episode as it is. Any environment with the same `City` can restore it."""
        return self._batch.episodes.snapshot(0)

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        """The same actions then give the same steps. It takes as long as driving there did."""
        self._is_seeded = True
        arrays = self._batch.arrays()
        self._batch.episodes.restore([snapshot], *arrays)
        return self._observed(*arrays)[:2]

    def save(self, path: Path) -> None:
        """Writes the episode so far as a .drive file, which `malecon replay` shows."""
        self._batch.episodes.save(0, path)

    def _observed(self, numbers: Floats, pictures: Pixels) -> tuple[Observation, Info, bool, bool]:
        info = dict(zip(OUTCOME, numbers[: len(OUTCOME)].tolist(), strict=True))
        terminated, truncated = info.pop("terminated") > 0, info.pop("truncated") > 0
        return self._batch.observation(numbers, pictures), info, terminated, truncated
