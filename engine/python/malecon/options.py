"""The keywords that both environments take."""

from typing import Literal, TypedDict

from malecon.city import City, Path
from malecon.reward import Reward


class Options(TypedDict, total=False):
    """What is left out is as the scenario has it, or else as it says here."""

    city: Path | City  # "bahia"
    cars: int | None  # to suit the city
    people: int | None  # 0
    algorithm: Literal["tbv", "basic", "tbv+relocation", "relocation"] | None  # "tbv"
    seconds: float | None  # 100, after which an episode is truncated
    sight_range: float | None  # 200 m
    beams: int  # 64
    lidar_range: float  # 50 m
    users: int  # 8
    picture: int  # pixels each way; 0, for none
    reward: Reward  # `default_reward`
