"""Prints the 0.1 s steps a second of libsumo, for speed.py: NETWORK CARS SEED STEPS.

It keeps that many cars on random routes. Only its steps are timed, and it is asked nothing.
"""

import random
import sys
import time

import libsumo

WARM_UP = 1200


def main(network: str, cars: int, seed: int, steps: int) -> None:
    chance = random.Random(seed)
    quiet = ["--no-step-log", "--no-warnings", "--xml-validation", "never"]
    libsumo.start(["sumo", "-n", network, "--step-length", "0.1", "--seed", str(seed), *quiet])
    lanes = [lane for lane in libsumo.lane.getIDList() if not lane.startswith(":")]
    open_lanes = [lane for lane in lanes if "passenger" not in libsumo.lane.getDisallowed(lane)]
    edges = sorted({libsumo.lane.getEdgeID(lane) for lane in open_lanes})
    added, spent = 0, 0.0
    for step in range(WARM_UP + steps):
        while libsumo.simulation.getMinExpectedNumber() < cars:
            route = libsumo.simulation.findRoute(chance.choice(edges), chance.choice(edges)).edges
            if len(route) > 2:
                added += 1
                libsumo.route.add(str(added), route)
                libsumo.vehicle.add(str(added), str(added), departLane="best", departPos="free")
        start = time.perf_counter()
        libsumo.simulationStep()
        spent += time.perf_counter() - start if step >= WARM_UP else 0
    libsumo.close()
    print(steps / spent)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
