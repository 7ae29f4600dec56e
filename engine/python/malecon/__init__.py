"""Real towns for driving agents. Importing it registers `malecon/Drive-v0` with Gymnasium."""

import gymnasium

from malecon._native import InputError, Snapshot
from malecon.city import City
from malecon.env import DriveEnv
from malecon.options import Options
from malecon.reward import Reward, default_reward
from malecon.vector import DriveVectorEnv

__all__ = [
    "City",
    "DriveEnv",
    "DriveVectorEnv",
    "InputError",
    "Options",
    "Reward",
    "Snapshot",
    "default_reward",
]

gymnasium.register(
    "malecon/Drive-v0",
    entry_point="malecon.env:DriveEnv",
    vector_entry_point="malecon.vector:DriveVectorEnv",
)
