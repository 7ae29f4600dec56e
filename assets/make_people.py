#!/usr/bin/env python3
"""Writes the models in people/. Run it after changing a shape here or a gait, and commit both.

A figure is 1 high, with x forward, y left and z up. The renderer gives each person colours of their
own for the materials skin, hair, top, trousers and paint. Names follow `person_models` in the
traffic library.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import gaits
from gaits import Flat
from glb import Part, Point, write

COLOURS: dict[str, Point] = {
    "skin": (0.6, 0.35, 0.2),
    "hair": (0.08, 0.04, 0.02),
    "top": (0.05, 0.16, 0.48),
    "trousers": (0.03, 0.06, 0.15),
    "paint": (0.6, 0.05, 0.04),
    "shoes": (0.02, 0.016, 0.014),
    "leather": (0.17, 0.07, 0.03),
}

# The corners of a level ring, as shares of its half depth and half width.
SQUARE = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
ROUND = [(1.0, -0.55), (1.0, 0.55), (0.0, 1.0), (-1.0, 0.55), (-1.0, -0.55), (0.0, -1.0)]


@dataclass(frozen=True)
class Ring:
    z: float
    half_depth: float
    half_width: float
    x: float = 0
    y: float = 0


def loft(
    part: Part, material: str, outline: list[Flat], *rings: Ring, is_capped: bool = True
) -> None:
    """Skins rings from the lowest up."""
    loops = [
        [(r.x + ahead * r.half_depth, r.y + left * r.half_width, r.z) for ahead, left in outline]
        for r in rings
    ]
    for low, high in pairwise(loops):
        for i in range(len(outline)):
            part.add_face(material, (low[i - 1], low[i], high[i], high[i - 1]))
    if is_capped:
        part.add_face(material, loops[-1])


@dataclass(frozen=True)
class Build:
    shoulders: float
    waist: float
    head: float = 0.05
    hair_down_to: float = 0.39  # above the hips
    hem: float = 0  # below them, of a skirt or a coat
    has_skirt: bool = False
    has_sleeves: bool = True
    has_shorts: bool = False
    has_bag: bool = False
    has_helmet: bool = False


BUILDS = {
    "man": Build(0.108, 0.086),
    "woman": Build(0.092, 0.066, hair_down_to=0.3, hem=0.2, has_skirt=True, has_sleeves=False),
    "elder": Build(0.104, 0.104, hair_down_to=0.41, hem=0.14),
    "child": Build(0.096, 0.086, head=0.064, has_sleeves=False, has_shorts=True, has_bag=True),
    "cyclist": Build(0.1, 0.078, has_sleeves=False, has_bag=True, has_helmet=True),
}


def body(build: Build) -> Part:
    """Round the hips."""
    part = Part()
    waist, wide, head = build.waist, build.shoulders, build.head
    belt = Ring(0.02, 0.68 * waist, 1.06 * waist)
    loft(
        part,
        "top",
        ROUND,
        belt,
        Ring(0.12, 0.7 * waist, waist),
        Ring(0.265, 0.06, wide),
        Ring(0.31, 0.028, 0.55 * wide),
    )
    hem = Ring(-build.hem, 0.1, 0.115) if build.hem else Ring(-0.06, 0.056, 0.092)
    is_coat = build.hem and not build.has_skirt
    loft(part, "top" if is_coat else "trousers", ROUND, hem, belt, is_capped=False)
    loft(
        part,
        "skin",
        ROUND,
        Ring(0.3, 0.02, 0.022),
        Ring(0.355, 0.9 * head, 0.78 * head, 0.01),
        Ring(0.43, head, 0.94 * head, 0.008),
        is_capped=False,
    )
    loft(
        part,
        "paint" if build.has_helmet else "hair",
        ROUND,
        Ring(build.hair_down_to, 0.7 * head, 1.04 * head, -0.022),
        Ring(0.435, 1.14 * head, 1.08 * head, 0.004),
        Ring(0.47, 0.68 * head, 0.62 * head),
    )
    if build.has_bag:
        loft(
            part,
            "leather",
            SQUARE,
            Ring(0.09, 0.036, 0.066, -0.085),
            Ring(0.26, 0.026, 0.058, -0.08),
        )
    return part


def limbs(build: Build) -> dict[str, Part]:
    parts = {name: Part() for name in ("thigh", "shin", "foot", "arm", "forearm")}
    is_bare = build.has_skirt or build.has_shorts
    loft(
        parts["thigh"],
        "trousers",
        SQUARE,
        Ring(-gaits.THIGH - 0.012, 0.03, 0.028),
        Ring(0, 0.043, 0.04),
        is_capped=False,
    )
    loft(
        parts["shin"],
        "skin" if is_bare else "trousers",
        SQUARE,
        Ring(-gaits.SHIN - 0.005, 0.018, 0.018),
        Ring(0.012, 0.028, 0.026),
        is_capped=False,
    )
    loft(
        parts["foot"],
        "shoes",
        SQUARE,
        Ring(-gaits.ANKLE, 0.056, 0.024, gaits.TOE - 0.056),
        Ring(0.004, 0.028, 0.021, -0.003),
    )
    loft(
        parts["arm"],
        "top",
        SQUARE,
        Ring(-gaits.UPPER_ARM - 0.008, 0.02, 0.018),
        Ring(0.004, 0.027, 0.018),
    )
    wrist = Ring(0.04 - gaits.FOREARM, 0.015, 0.013)
    loft(
        parts["forearm"],
        "top" if build.has_sleeves else "skin",
        SQUARE,
        wrist,
        Ring(0.008, 0.019, 0.017),
        is_capped=False,
    )
    loft(
        parts["forearm"],
        "skin",
        SQUARE,
        Ring(-gaits.FOREARM - 0.02, 0.012, 0.005),
        wrist,
        is_capped=False,
    )
    return parts


def rod(part: Part, material: str, start: Point, end: Point, radius: float) -> None:
    """Three-sided. It lies either across the bicycle or in its plane."""
    length = math.dist(start, end)
    x, y, z = ((b - a) / length for a, b in zip(start, end, strict=True))
    first, second = ((0.0, 0.0, 1.0), (1.0, 0.0, 0.0)) if y else ((0.0, 1.0, 0.0), (-z, 0.0, x))

    def corner(point: Point, i: int) -> Point:
        a, b = (radius * turn(2 * math.pi * i / 3) for turn in (math.cos, math.sin))
        cx, cy, cz = (point[k] + a * first[k] + b * second[k] for k in range(3))
        return (cx, cy, cz)

    for i in range(3):
        part.add_face(
            material, (corner(start, i), corner(start, i + 1), corner(end, i + 1), corner(end, i))
        )


def bicycle() -> Part:
    part = Part()
    radius, spokes = 0.195, 10

    def upright(point: Flat, y: float = 0) -> Point:
        return (point[0], y, point[1])

    rear, front = (-0.3, radius), (0.3, radius)
    for hub in (rear, front):
        rim = [
            upright(gaits.hanging(hub, 2 * math.pi * i / spokes, radius - 0.012))
            for i in range(spokes + 1)
        ]
        for start, end in pairwise(rim):
            rod(part, "shoes", start, end, 0.014)
    seat, head = (gaits.SADDLE[0], gaits.SADDLE[1] - 0.07), (0.225, 0.5)
    for a, b in (
        (rear, gaits.CRANK),
        (rear, seat),
        (gaits.CRANK, seat),
        (gaits.CRANK, head),
        (seat, head),
        (front, gaits.HANDLEBAR),
    ):
        rod(part, "paint", upright(a), upright(b), 0.014)
    rod(part, "shoes", upright(gaits.HANDLEBAR, -0.15), upright(gaits.HANDLEBAR, 0.15), 0.011)
    return part


def main() -> None:
    folder = Path(__file__).parent / "people"
    folder.mkdir(exist_ok=True)
    for name, build in BUILDS.items():
        parts = {"body": body(build)} | {
            f"{side}-{bone}": part for side, _ in gaits.SIDES for bone, part in limbs(build).items()
        }
        arms = build.shoulders + 0.008
        if name == "cyclist":
            parts["bicycle"] = bicycle()
            clips = {
                "idle": gaits.clip(4, gaits.halted, arms),
                "ride": gaits.clip(0.9, gaits.pedalling, arms),
            }
        else:
            clips = {
                "idle": gaits.clip(4, gaits.standing, arms),
                "walk": gaits.clip(1, gaits.WALK.at, arms),
                "run": gaits.clip(0.7, gaits.RUN.at, arms),
            }
        write(folder / f"{name}.glb", parts, clips, COLOURS)


if __name__ == "__main__":
    main()
