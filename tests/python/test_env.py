"""The environments, as a researcher uses them."""

import json
import multiprocessing
import pickle
import subprocess
import threading
import time
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import malecon

ROOT = Path(__file__).parents[2]
TOWN = malecon.City("grid:4")


def make(**options: Any) -> malecon.DriveEnv:
    env = gymnasium.make("malecon/Drive-v0", **{"city": TOWN, "cars": 60, **options}).unwrapped
    assert isinstance(env, malecon.DriveEnv)
    return env


def follow(observation: dict[str, Any], speed: float = 5) -> Any:
    bend = observation["route"][..., 0, 1]
    return np.stack([bend / 1.5, (speed - observation["car"][..., 0]) / 2], axis=-1)


def drive(env: malecon.DriveEnv, observation: dict[str, Any], steps: int) -> list[Any]:
    results = []
    for _ in range(steps):
        results.append(env.step(follow(observation)))
        observation = results[-1][0]
    return results


@pytest.mark.parametrize(
    "options", [{}, {"picture": 32, "people": 200, "render_mode": "rgb_array"}]
)
def test_gymnasium_finds_nothing_to_warn_of(options: dict[str, Any]) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(**options))


def test_following_the_route_is_rewarded_and_stays_within_the_spaces() -> None:
    env = make(cars=0, seconds=30)
    results = drive(env, env.reset(seed=1)[0], 300)
    assert all(observation in env.observation_space for observation, *_ in results)
    assert [truncated for *_, truncated, _ in results] == [False] * 299 + [True]
    assert not any(terminated for _, _, terminated, _, _ in results)
    assert 120 < sum(info["progress"] for *_, info in results) < 155
    assert all(reward == malecon.default_reward(info) for _, reward, _, _, info in results)


def test_leaving_the_route_ends_the_episode_with_a_penalty() -> None:
    env = make(cars=0)
    env.reset(seed=1)
    _, reward, _, _, info = next(r for r in (env.step([-1, 0.5]) for _ in range(200)) if r[2])
    assert info["collision"] or info["off_route"]
    assert reward < -9


def test_the_reward_can_be_replaced() -> None:
    env = make(reward=lambda info: info["x"])
    env.reset(seed=1)
    _, reward, _, _, info = env.step([0, 1])
    assert reward == info["x"] != 0


def test_observations_are_views_of_one_array_that_no_later_step_changes() -> None:
    env = make()
    first, _ = env.reset(seed=2)
    kept = {name: part.copy() for name, part in first.items()}
    drive(env, first, 20)
    assert data_equivalence(first, kept, exact=True)
    assert len({id(part.base) for part in first.values()}) == 1
    assert first["lidar"].base is not None


def test_a_restored_snapshot_repeats_its_future_even_in_another_environment() -> None:
    env = make(people=200, picture=16)
    before = drive(env, env.reset(seed=3)[0], 80)[-1][0]
    snapshot = env.snapshot()
    future = drive(env, before, 150)
    assert any(observation["users"][:, 0].any() for observation, *_ in future)
    for restorer in (env, make(people=200, picture=16)):
        observation, _ = restorer.restore(snapshot)
        assert data_equivalence(observation, before, exact=True)
        assert data_equivalence(drive(restorer, observation, 150), future, exact=True)
    with pytest.raises(malecon.InputError, match="not taken in this city"):
        make(city="grid:2", cars=5).restore(snapshot)


def test_the_vector_environment_gives_what_single_ones_do() -> None:
    options: dict[str, Any] = {"city": TOWN, "cars": 60, "seconds": 4, "picture": 8}
    native = gymnasium.make_vec("malecon/Drive-v0", 3, threads=2, **options)
    plain = gymnasium.make_vec("malecon/Drive-v0", 3, vectorization_mode="sync", **options)
    assert isinstance(native, malecon.DriveVectorEnv)
    assert data_equivalence(native.reset(seed=5)[0], plain.reset(seed=5)[0], exact=True)
    native.action_space.seed(1)
    ends = 0
    for _ in range(100):
        actions = native.action_space.sample()
        ours, theirs = native.step(actions), plain.step(actions)
        assert data_equivalence(ours[0], theirs[0], exact=True)
        assert np.allclose(ours[1], theirs[1], atol=1e-5)
        assert data_equivalence(ours[2:4], theirs[2:4], exact=True)
        assert ours[4].keys() == theirs[4].keys()
        ends += int(ours[3].sum())
    assert ends >= 4


def test_a_scenario_is_an_episode_whose_hazard_is_not_seen_early() -> None:
    env = make(city=ROOT / "assets/scenarios/child-behind-bus.toml", cars=None)
    observation, _ = env.reset(seed=1)
    seen, is_over = [], False
    while not is_over:
        observation, _, terminated, truncated, _ = env.step(follow(observation, 11))
        seen += [user[1] for user in observation["users"] if user[8] and user[6] < 0.3]
        is_over = terminated or truncated
    assert 5 < seen[0] < 40


def test_an_episode_is_saved_as_a_drive_that_the_program_replays(tmp_path: Path) -> None:
    env = make()
    info = drive(env, env.reset(seed=4)[0], 50)[-1][4]
    env.save(tmp_path / "a.drive")
    program = ROOT / "build/malecon"
    if not program.exists():
        pytest.skip("the program is not built")
    log = tmp_path / "a.csv"
    words = [program, "replay", tmp_path / "a.drive", "--headless", "--simulate", "--log", log]
    done = subprocess.run([*map(str, words), "--json"], check=True, capture_output=True)
    assert json.loads(done.stdout)["as_recorded"] is True
    last = np.genfromtxt(log, delimiter=",", names=True, encoding="utf-8")[-1]
    assert (last["x_m"], last["y_m"]) == pytest.approx((info["x"], info["y"]), abs=0.01)


def test_a_step_lets_other_threads_run() -> None:
    envs = malecon.DriveVectorEnv(1, city=TOWN, cars=200, algorithm="basic")
    envs.reset(seed=1)
    for _ in range(3000):
        envs.step([[0, -1]])
    late = envs.snapshot()
    envs.reset(seed=2)
    thread = threading.Thread(target=envs.restore, args=(late,))
    thread.start()
    turns = 0
    while thread.is_alive():
        time.sleep(0)
        turns += 1
    assert turns > 100


def steps_in_a_child(env: malecon.DriveEnv, results: Any) -> None:
    results.put(drive(env, env.step([0, 0])[0], 60)[-1][4])


@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_environment_goes_on_in_a_forked_process() -> None:
    context = multiprocessing.get_context("fork")
    env = make(algorithm="tbv+relocation")
    drive(env, env.reset(seed=1)[0], 30)
    results = context.Queue()
    child = context.Process(target=steps_in_a_child, args=(env, results), daemon=True)
    child.start()
    assert results.get(timeout=60) == drive(env, env.step([0, 0])[0], 60)[-1][4]


def test_a_city_is_pickled_as_its_name() -> None:
    first, again = make(), make(city=pickle.loads(pickle.dumps(TOWN)))
    assert data_equivalence(first.reset(seed=1), again.reset(seed=1), exact=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"city": "nowhere.osm"}, "nowhere.osm cannot be opened"),
        ({"cars": -1}, "cars is -1"),
        ({"cars": 6_000_000}, "cars is 6000000"),
        ({"beams": 0}, "beams is 0"),
        ({"lidar_range": 900}, "lidar_range is 900"),
        ({"algorithm": "fast"}, "algorithm is 'fast'"),
        ({"car": 3}, "car is not a keyword"),
    ],
)
def test_an_error_names_the_field_and_its_value(options: dict[str, Any], words: str) -> None:
    with pytest.raises((malecon.InputError, TypeError), match=words):
        make(**options)


def test_a_bad_action_is_refused() -> None:
    env = make()
    env.reset(seed=1)
    with pytest.raises(ValueError, match="nan"):
        env.step([np.nan, 0])
    with pytest.raises(ValueError, match="shape"):
        env.step([0, 0, 0])


def test_a_fleet_that_the_roads_cannot_hold_is_warned_of() -> None:
    with pytest.warns(UserWarning, match="take only"):
        make(cars=100_000)
