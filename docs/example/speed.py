"""Times the environments on a map; for a SUMO network, in turn with Debian's libsumo."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import malecon

SEEDS = range(1, 6)
STEPS = 5000
ENVS = 16


def follow_the_route(observation: dict[str, Any]) -> Any:
    """Steers for the route 5 m ahead, and slows for bends and for whatever is straight ahead."""
    bend = observation["route"][..., 0, 1]
    wanted = np.minimum(9 - np.minimum(abs(bend), 1) * 4, observation["lidar"][..., 0] / 2 - 2.5)
    return np.stack([bend / 1.5, (wanted - observation["car"][..., 0]) / 2], axis=-1)


def time_one(env: gymnasium.Env[Any, Any], seed: int) -> float:
    """Steps a second, with the resets and without the policy."""
    observation, _ = env.reset(seed=seed)
    spent = 0.0
    for _ in range(STEPS):
        action = follow_the_route(observation)
        start = time.perf_counter()
        observation, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            observation, _ = env.reset()
        spent += time.perf_counter() - start
    return STEPS / spent


def time_many(envs: gymnasium.vector.VectorEnv[Any, Any, Any], seed: int) -> float:
    observation, _ = envs.reset(seed=100 * seed)
    start = time.perf_counter()
    for _ in range(STEPS // 5):
        observation = envs.step(follow_the_route(observation))[0]
    return STEPS // 5 * ENVS / (time.perf_counter() - start)


def time_sumo(network: str, cars: int, seed: int) -> float:
    script = Path(__file__).with_name("sumo_speed.py")
    words = ["/usr/bin/python3", str(script), network, str(cars), str(seed), str(STEPS)]
    return float(subprocess.run(words, check=True, capture_output=True, text=True).stdout)


def time_reset(env: gymnasium.Env[Any, Any], seed: int) -> float:
    start = time.perf_counter()
    env.reset(seed=seed)
    return 1000 * (time.perf_counter() - start)


def show(name: str, values: list[float]) -> None:
    print(f"{name:40}{statistics.mean(values):9.2f} ({min(values):.2f} to {max(values):.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("city")
    parser.add_argument("--cars", type=int)
    arguments = parser.parse_args()
    options = {"city": malecon.City(arguments.city), "cars": arguments.cars}
    env = gymnasium.make("malecon/Drive-v0", **options)
    show("A reset, of the first 200 (ms)", [time_reset(env, seed) for seed in range(1000, 1200)])

    has_sumo = arguments.cars and ".net.xml" in arguments.city
    ours, sumo = [], []
    for seed in SEEDS:
        ours.append(time_one(env, seed))
        if has_sumo:
            sumo.append(time_sumo(arguments.city, arguments.cars, seed))
    show("Steps a second", ours)
    if has_sumo:
        show("  of libsumo", sumo)
        show("  over those", [one / other for one, other in zip(ours, sumo, strict=True)])

    both = [gymnasium.make_vec("malecon/Drive-v0", ENVS, threads=n, **options) for n in (1, 2)]
    # The second to meet a place finds it worked out, so they take turns to go first.
    rates = [
        [time_many(envs, seed) for envs in both[:: (-1) ** seed]][:: (-1) ** seed] for seed in SEEDS
    ]
    show(f"{ENVS} together, on one core", [one for one, _ in rates])
    show("  on two", [two for _, two in rates])
    show("  over one", [two / one for one, two in rates])


if __name__ == "__main__":
    main()
