#!/usr/bin/env python3
"""Writes the models in people/. Run it after changing a shape here, and commit both.

A figure is 1 high, with x forward, y left and z up; the files have Y up and Z forward. Each face is in
the group of the bone that moves it, and shaders/person.vert has the joints. Its material says whether
it takes the colour of skin, hair, a top, trousers or shoes. Names follow `person_models` in the traffic library.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

HIP = 0.52
KNEE = 0.28
SHOULDER = 0.81

# The corners of a level ring, as shares of its half depth and half width.
SQUARE = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
ROUND = [(1.0, -0.55), (1.0, 0.55), (0.0, 1.0), (-1.0, 0.55), (-1.0, -0.55), (0.0, -1.0)]


@dataclass(frozen=True)
class Ring:
    z: float
    half_depth: float
    half_width: float
    x: float = 0


@dataclass
class Figure:
    lines: list[str] = field(default_factory=list)
    vertex_count: int = 0

    def loft(
        self,
        bone: str,
        material: str,
        y: float,
        rings: list[Ring],
        outline: list[tuple[float, float]],
    ) -> None:
        """Skins rings from the lowest up, and closes the top."""
        self.lines += [f"g {bone}", f"usemtl {material}"]
        numbers = []
        for ring in rings:
            for ahead, left in outline:
                self.lines.append(
                    f"v {y + left * ring.half_width:.4f} {ring.z:.4f} {ring.x + ahead * ring.half_depth:.4f}"
                )
            numbers.append([self.vertex_count + 1 + i for i in range(len(outline))])
            self.vertex_count += len(outline)
        for low, high in pairwise(numbers):
            for i in range(len(outline)):
                self.lines.append(f"f {low[i - 1]} {low[i]} {high[i]} {high[i - 1]}")
        self.lines.append("f " + " ".join(map(str, numbers[-1])))


@dataclass(frozen=True)
class Build:
    shoulders: float
    waist: float
    head: float = 0.048
    hair_down_to: float = 0.93
    has_skirt: bool = False
    has_sleeves: bool = True


BUILDS = {
    "man": Build(0.105, 0.085),
    "woman": Build(0.092, 0.068, hair_down_to=0.83, has_skirt=True, has_sleeves=False),
    "elder": Build(0.105, 0.108, hair_down_to=0.95),
    "child": Build(0.095, 0.085, head=0.062, has_sleeves=False),
}


def detailed(build: Build) -> Figure:
    figure = Figure()
    waist, wide, head = build.waist, build.shoulders, build.head
    figure.loft(
        "body",
        "top",
        0,
        [
            Ring(HIP, 0.68 * waist, 1.08 * waist),
            Ring(0.64, 0.7 * waist, waist),
            Ring(0.79, 0.06, wide),
            Ring(0.84, 0.03, 0.6 * wide),
        ],
        ROUND,
    )
    hem = Ring(0.33, 0.105, 0.115) if build.has_skirt else Ring(0.46, 0.058, 0.094)
    figure.loft("body", "trousers", 0, [hem, Ring(HIP + 0.02, 0.66 * waist, 1.05 * waist)], ROUND)
    figure.loft(
        "body",
        "skin",
        0,
        [
            Ring(0.83, 0.02, 0.022),
            Ring(0.885, head, 0.85 * head, 0.008),
            Ring(0.965, head, head, 0.008),
        ],
        ROUND,
    )
    figure.loft(
        "body",
        "hair",
        0,
        [
            Ring(build.hair_down_to, 0.7 * head, 1.08 * head, -0.022),
            Ring(0.965, 1.15 * head, 1.12 * head, 0.004),
            Ring(1, 0.7 * head, 0.65 * head),
        ],
        ROUND,
    )
    legs = "skin" if build.has_skirt else "trousers"
    for side, y in (("left", 1), ("right", -1)):
        figure.loft(
            f"{side}-thigh",
            legs,
            0.048 * y,
            [Ring(KNEE - 0.01, 0.03, 0.029), Ring(HIP, 0.043, 0.04)],
            SQUARE,
        )
        figure.loft(
            f"{side}-shin",
            legs,
            0.048 * y,
            [Ring(0.03, 0.02, 0.02), Ring(KNEE + 0.01, 0.029, 0.028)],
            SQUARE,
        )
        figure.loft(
            f"{side}-foot",
            "shoes",
            0.048 * y,
            [Ring(0, 0.066, 0.025, 0.03), Ring(0.045, 0.032, 0.023, 0.004)],
            SQUARE,
        )
        elbow = 0.5 if build.has_sleeves else 0.68
        arm = (wide + 0.014) * y
        figure.loft(
            f"{side}-arm",
            "top",
            arm,
            [Ring(elbow, 0.021, 0.018), Ring(SHOULDER, 0.028, 0.021)],
            SQUARE,
        )
        figure.loft(
            f"{side}-arm", "skin", arm, [Ring(0.44, 0.016, 0.01), Ring(elbow, 0.018, 0.016)], SQUARE
        )
    return figure


def plain(build: Build) -> Figure:
    """For one who is a few pixels high."""
    figure = Figure()
    figure.loft(
        "body",
        "top",
        0,
        [Ring(HIP, 0.055, 1.2 * build.waist), Ring(0.83, 0.05, build.shoulders + 0.02)],
        SQUARE,
    )
    figure.loft("body", "skin", 0, [Ring(0.83, 0.035, 0.03), Ring(0.99, 0.045, 0.045)], SQUARE)
    for side, y in (("left", 1), ("right", -1)):
        figure.loft(
            f"{side}-leg",
            "trousers",
            0.048 * y,
            [Ring(0, 0.028, 0.024), Ring(HIP, 0.045, 0.045)],
            SQUARE,
        )
    return figure


def main() -> None:
    folder = Path(__file__).parent / "people"
    folder.mkdir(exist_ok=True)
    (folder / "people.mtl").write_text(
        "".join(f"newmtl {name}\n" for name in ("skin", "hair", "top", "trousers", "shoes"))
    )
    for name, build in BUILDS.items():
        for file, figure in ((name, detailed(build)), (f"{name}-far", plain(build))):
            (folder / f"{file}.obj").write_text("\n".join(["mtllib people.mtl", *figure.lines, ""]))


if __name__ == "__main__":
    main()
