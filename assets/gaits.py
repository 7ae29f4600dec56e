"""How a figure stands, walks, runs and rides. Lengths are shares of its height, and x is forward.

A foot that is down goes back at an even pace, as the ground would, and the knee bends to reach it.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from glb import Clip, Placing, Stance

Flat = tuple[float, float]  # forward and up

HIP = 0.53
THIGH = 0.245
SHIN = 0.245
ANKLE = 0.04
TOE = 0.075  # before the ankle
BACK = 0.28  # from the hip to the shoulder
UPPER_ARM = 0.17
FOREARM = 0.19
SIDES = (("left", 1), ("right", -1))

SADDLE: Flat = (-0.15, 0.57)
CRANK: Flat = (-0.05, 0.16)
HANDLEBAR: Flat = (0.21, 0.63)


def hanging(joint: Flat, swing: float, length: float) -> Flat:
    return (joint[0] + length * math.sin(swing), joint[1] - length * math.cos(swing))


def reach(joint: Flat, goal: Flat, upper: float, lower: float, bend: int) -> Flat:
    """The swings of a limb's two bones. A knee has a `bend` of 1, and an elbow of -1."""
    gap = min(math.dist(joint, goal), upper + lower - 1e-6)
    line = math.atan2(goal[0] - joint[0], joint[1] - goal[1])

    def corner(own: float, other: float) -> float:
        return bend * math.acos((gap * gap + own * own - other * other) / (2 * gap * own))

    return (line + corner(upper, lower), line - corner(lower, upper))


@dataclass(frozen=True)
class Side:
    ankle: Flat
    foot: float  # its swing
    arm: Flat  # the swings of its two bones


def stance(hips: Flat, lean: float, sides: list[Side], shoulders: float) -> Stance:
    shoulder = hanging(hips, -lean, -BACK)
    placings = {"body": Placing((hips[0], 0, hips[1]), -lean)}
    for (name, y), side in zip(SIDES, sides, strict=True):
        thigh, shin = reach(hips, side.ankle, THIGH, SHIN, 1)
        for bone, (x, z), out, swing in (
            ("thigh", hips, 0.048, thigh),
            ("shin", hanging(hips, thigh, THIGH), 0.048, shin),
            ("foot", side.ankle, 0.048, side.foot),
            ("arm", shoulder, shoulders, side.arm[0]),
            ("forearm", hanging(shoulder, side.arm[0], UPPER_ARM), shoulders, side.arm[1]),
        ):
            placings[f"{name}-{bone}"] = Placing((x, out * y, z), swing)
    return placings


@dataclass(frozen=True)
class Gait:
    stride: float  # of two steps
    down: float  # the share of the time for which a foot is
    landing: float  # how far before the hips
    lift: float
    crouch: float
    bob: float
    lowest_at: float  # the share of a cycle, from a landing
    lean: float
    arm_swing: float
    elbow: float

    def step(self, phase: float) -> tuple[Flat, float]:
        """The ankle, and the foot's swing."""
        if phase <= self.down:
            heel = 0.6 * max(phase / self.down - 0.6, 0) ** 2 / 0.16  # it lifts, about the toe
            toe = self.landing - self.stride * phase + TOE
            return (
                toe - TOE * math.cos(heel) + ANKLE * math.sin(heel),
                TOE * math.sin(heel) + ANKLE * math.cos(heel),
            ), -heel
        share = (phase - self.down) / (1 - self.down)
        eased = share * share * (3 - 2 * share)
        (x, z), swing = self.step(self.down)
        arc = self.lift * math.sin(math.pi * share**0.75)
        return (x + (self.landing - x) * eased, z + (ANKLE - z) * eased + arc), swing * (1 - eased)

    def at(self, phase: float, shoulders: float) -> Stance:
        dip = (1 + math.cos(4 * math.pi * (phase - self.lowest_at))) / 2
        sides = []
        for own in (phase % 1, (phase + 0.5) % 1):
            arm = -self.arm_swing * math.cos(2 * math.pi * own) - self.elbow / 5
            sides.append(Side(*self.step(own), (arm, 1.3 * arm + self.elbow)))
        return stance((0, HIP - self.crouch - self.bob * dip), self.lean, sides, shoulders)


WALK = Gait(0.74, 0.56, 0.16, 0.025, 0.001, 0.027, 0, 0.04, 0.28, 0.3)
RUN = Gait(1.2, 0.33, 0.14, 0.11, 0.012, 0.03, 0.14, 0.17, 0.55, 1.5)


def standing(phase: float, shoulders: float) -> Stance:
    sway = math.sin(2 * math.pi * phase)
    sides = [Side((0.015 * y, ANKLE), 0, (0.03 * sway * y - 0.04, 0.16)) for _, y in SIDES]
    return stance(
        (0.008 * sway, HIP - 0.001), 0.015 * math.cos(2 * math.pi * phase), sides, shoulders
    )


def astride(hips: Flat, lean: float, ankles: list[Flat], shoulders: float) -> Stance:
    arm = reach(hanging(hips, -lean, -BACK), HANDLEBAR, UPPER_ARM, FOREARM, -1)
    rider = stance(hips, lean, [Side(ankle, 0, arm) for ankle in ankles], shoulders)
    return rider | {"bicycle": Placing((0, 0, 0))}


def pedal(phase: float) -> Flat:
    x, z = hanging(CRANK, -2 * math.pi * phase, 0.09)
    return (x - 0.035, z + ANKLE)


def pedalling(phase: float, shoulders: float) -> Stance:
    return astride(SADDLE, 0.36, [pedal(phase), pedal(phase + 0.5)], shoulders)


def halted(phase: float, shoulders: float) -> Stance:
    """With one foot on the ground."""
    lean = 0.14 + 0.01 * math.sin(2 * math.pi * phase)
    return astride((-0.07, HIP - 0.005), lean, [pedal(0.7), (-0.05, ANKLE)], shoulders)


def clip(seconds: float, motion: Callable[[float, float], Stance], shoulders: float) -> Clip:
    keys = 24
    return Clip(seconds, [motion(i % keys / keys, shoulders) for i in range(keys + 1)])
