"""Trains a policy to follow its lane through traffic, and charts it beside a random one."""

import argparse
import time
from pathlib import Path
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import malecon

ENVS = 16
ROUND = 98_304  # steps between two trials
TRIAL_SEEDS = range(1_000_000, 1_000_020)  # which no training meets


def make_env(city: malecon.City) -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("malecon/Drive-v0", city=city, beams=32, users=2, seconds=60)
    return gymnasium.wrappers.FlattenObservation(env)


def try_out(env: gymnasium.Env[Any, Any], policy: Any) -> tuple[float, float, float]:
    """The mean return, the mean metres, and the share of episodes that last to their end."""
    returns = metres = lasted = 0.0
    for seed in TRIAL_SEEDS:
        observation, _ = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, reward, terminated, truncated, info = env.step(policy(observation))
            returns += float(reward)
            metres += info["progress"]
        lasted += truncated
    count = len(TRIAL_SEEDS)
    return returns / count, metres / count, lasted / count


def chart(rows: list[tuple[float, ...]], by_chance: float, path: Path) -> None:
    figure, axes = plt.subplots(figsize=(7, 3.4), layout="constrained")
    axes.plot([row[0] for row in rows], [row[2] for row in rows], marker=".", label="PPO")
    axes.axhline(by_chance, color="grey", linestyle="--", label="Random actions")
    axes.set(xlabel="Minutes", ylabel=f"Mean return of {len(TRIAL_SEEDS)} episodes")
    axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("city", nargs="?", default="bahia")
    parser.add_argument("--minutes", type=float, default=10, help="at most")
    parser.add_argument("-o", "--output", type=Path, default=Path("trained"), help="a folder")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    torch.set_num_threads(1)  # the network is too small for more to help

    city = malecon.City(arguments.city)
    trial = make_env(city)
    trial.action_space.seed(1)
    by_chance = try_out(trial, lambda _: trial.action_space.sample())
    print("Random: return {:.1f}, {:.0f} m, {:.0%} lasted".format(*by_chance))

    envs = VecNormalize(make_vec_env(lambda: make_env(city), ENVS, seed=1))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=256,
        batch_size=512,
        n_epochs=6,
        learning_rate=5e-4,
        policy_kwargs={"log_std_init": -1},
        seed=1,
        device="cpu",
    )

    def policy(observation: np.ndarray) -> Any:
        return model.predict(envs.normalize_obs(observation), deterministic=True)[0]

    rows: list[tuple[float, ...]] = []
    while True:
        minutes = (time.monotonic() - start) / 60
        rows.append((minutes, model.num_timesteps, *try_out(trial, policy)))
        print("{:4.1f} min, {:7} steps: return {:.1f}, {:.0f} m, {:.0%} lasted".format(*rows[-1]))
        if minutes * (1 + 1.2 / len(rows)) > arguments.minutes:  # no time for another round
            break
        model.learn(ROUND, reset_num_timesteps=False)

    chart(rows, by_chance[0], arguments.output / "learning.svg")
    model.save(arguments.output / "policy.zip")
    envs.save(arguments.output / "normalisation.pkl")
    trial.get_wrapper_attr("save")(arguments.output / "last.drive")


if __name__ == "__main__":
    main()
