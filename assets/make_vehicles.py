#!/usr/bin/env python3
"""Writes the models in vehicles/, cockpit/, craft/ and props/. Run it after a change, and commit both.

Shapes are in metres, x forward, y left, z up; the files have Y up and Z forward.
Sizes must agree with `vehicle_models` and `prop_models` in the traffic library.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]

# Name: diffuse colour, shine, glow. Each car's own colour tints "paint".
MATERIALS: dict[str, tuple[Point, float, float]] = {
    "paint": ((1, 1, 1), 0.4, 0),
    "ivory": ((0.95, 0.93, 0.86), 0.3, 0),
    "glass": ((0.09, 0.13, 0.17), 0.8, 0),
    "chrome": ((0.82, 0.83, 0.85), 0.8, 0),
    "plastic": ((0.17, 0.18, 0.2), 0.1, 0),
    "rubber": ((0.07, 0.07, 0.08), 0, 0),
    "headlamp": ((1, 0.97, 0.85), 0.2, 0),
    "tail-lamp": ((0.6, 0.05, 0.05), 0.2, 0),
    "left-indicator": ((0.8, 0.3, 0.02), 0.2, 0),
    "right-indicator": ((0.8, 0.3, 0.02), 0.2, 0),
    "taxi-yellow": ((0.98, 0.76, 0.12), 0.4, 0),
    "leather": ((0.42, 0.27, 0.18), 0.1, 0),
    "lining": ((0.3, 0.29, 0.3), 0, 0),
    "dial": ((0.93, 0.88, 0.72), 0, 0.75),
    "sign": ((1, 0.9, 0.55), 0.1, 0.8),
    "orange": ((1, 0.36, 0.06), 0.1, 0.25),
    "red": ((0.85, 0.1, 0.08), 0.1, 0.25),
    "reflector": ((0.96, 0.96, 0.93), 0.1, 0.35),
}
SMOOTH = math.cos(math.radians(50))  # faces that meet at less than this share their normals


def unit(v: Sequence[float]) -> Point:
    length = math.hypot(*v) or 1
    return (v[0] / length, v[1] / length, v[2] / length)


def normal_of(corners: Sequence[Point]) -> Point:
    """Newell's method, which copes with faces that are not quite flat."""
    edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    return unit(
        [sum((a[i] - b[i]) * (a[j] + b[j]) for a, b in edges) for i, j in ((1, 2), (2, 0), (0, 1))]
    )


def mix(a: Point, b: Point, share: float) -> Point:
    x, y, z = (p + (q - p) * share for p, q in zip(a, b, strict=True))
    return (x, y, z)


def mirrored(corners: Sequence[Point]) -> list[Point]:
    return [(x, -y, z) for x, y, z in reversed(corners)]


@dataclass
class Model:
    faces: list[tuple[str, list[Point]]] = field(default_factory=list)
    wheels: dict[str, Model] = field(default_factory=dict)  # child nodes, which roll and steer

    def face(self, material: str, corners: Sequence[Point]) -> None:
        """Anticlockwise from outside."""
        self.faces.append((material, list(corners)))

    def pair(self, material: str, corners: Sequence[Point]) -> None:
        """A face on the left side, and its twin on the right."""
        self.face(material, corners)
        self.face(material, mirrored(corners))

    def loft(self, material: str, halves: Sequence[Sequence[Point]]) -> None:
        """A skin over cross-sections, back to front, each given up its left side."""
        rings = [[*half, *mirrored(half)] for half in halves]
        for back, front in itertools.pairwise(rings):
            for i in range(len(back) - 1):
                self.face(material, [back[i], back[i + 1], front[i + 1], front[i]])
        self.face(material, rings[0][::-1])
        self.face(material, rings[-1])

    def bar(self, material: str, x: tuple[float, float], y: float, z: tuple[float, float]) -> None:
        self.loft(material, [[(end, y, z[0]), (end, y, z[1])] for end in sorted(x)])

    def plates(
        self, material: str, x: float, y: tuple[float, float], z: tuple[float, float]
    ) -> None:
        """A pair of upright plates on the nose or the tail."""
        corners = [(x, y[0], z[0]), (x, y[1], z[0]), (x, y[1], z[1]), (x, y[0], z[1])]
        self.pair(material, corners if x > 0 else corners[::-1])

    def pane(
        self, wall: Sequence[Point], start: float, end: float, sill: float = 0.1
    ) -> list[Point]:
        """The corners of a window just outside `wall`, whose first edge is its foot."""
        lift = normal_of(wall)

        def at(along: float, up: float) -> Point:
            x, y, z = mix(mix(wall[0], wall[1], along), mix(wall[3], wall[2], along), up)
            return (x + lift[0] * 0.012, y + lift[1] * 0.012, z + lift[2] * 0.012)

        return [at(start, sill), at(end, sill), at(end, 0.92), at(start, 0.92)]

    def obj(self) -> str:
        points: dict[str, int] = {}
        directions: dict[str, int] = {}

        def number(table: dict[str, int], v: Point) -> int:
            text = " ".join(f"{round(v[i], 3) + 0:g}" for i in (1, 2, 0))
            return table.setdefault(text, len(table) + 1)

        def lines_of(part: Model) -> list[str]:
            normals = [normal_of(corners) for _, corners in part.faces]

            def smoothed(corner: Point, own: Point) -> Point:
                near = [
                    normal
                    for normal, (_, corners) in zip(normals, part.faces, strict=True)
                    if corner in corners
                    and sum(a * b for a, b in zip(normal, own, strict=True)) > SMOOTH
                ]
                return unit([sum(axis) for axis in zip(*near, strict=True)])

            by_material: dict[str, list[str]] = {}
            for normal, (material, corners) in zip(normals, part.faces, strict=True):
                indices = (
                    f"{number(points, c)}//{number(directions, smoothed(c, normal))}"
                    for c in corners
                )
                by_material.setdefault(material, [f"usemtl {material}"]).append(
                    "f " + " ".join(indices)
                )
            return [line for lines in by_material.values() for line in lines]

        parts = {"body": self, **self.wheels}
        faces = [line for name, part in parts.items() for line in (f"o {name}", *lines_of(part))]
        lines = ["# Written by make_vehicles.py", "mtllib ../vehicles/vehicles.mtl"]
        lines += [f"v {text}" for text in points] + [f"vn {text}" for text in directions]
        return "\n".join(lines + faces) + "\n"


@dataclass(frozen=True)
class Shape:
    """Places along the car are shares of its length, from 0 at the tail to 1 at the nose."""

    size: Point
    waist: Sequence[tuple[float, float]]  # place and height of the body's top
    cabin: tuple[float, float, float, float]  # back foot, back of roof, front of roof, front foot
    side_windows: Sequence[tuple[float, float]]  # shares of the cabin, from its front
    axles: tuple[float, float] = (0.19, 0.81)
    wheel: float = 0.32  # radius
    trim: str = "plastic"
    roof: str = "paint"
    roof_height: float = 0  # if something stands above it
    tumble: float = 0.22  # how far the cabin's sides lean in

    def x(self, place: float) -> float:
        bumper = 0.07
        return (place - 0.5) * (self.size[0] - 2 * bumper)

    @property
    def side(self) -> float:
        return self.size[1] / 2 - 0.03

    def waist_at(self, place: float) -> float:
        return min(self.waist, key=lambda station: abs(station[0] - place))[1]


def add_body(model: Model, shape: Shape) -> None:
    sections = []
    for place, top in shape.waist:
        is_end = place in (0, 1)
        x, y, floor = shape.x(place), shape.side - 0.1 * is_end, 0.34 if is_end else 0.22
        sections.append(
            [(x, y, floor), (x, y, top - 0.17), (x, y - 0.06, top - 0.05), (x, y - 0.3, top)]
        )
    model.loft("paint", sections)

    for end, out, lamp in ((0, -1, "tail-lamp"), (1, 1, "headlamp")):
        x, top, y = shape.x(end), shape.waist_at(end), shape.side - 0.14
        model.bar(shape.trim, (x - out * 0.2, x + out * 0.07), shape.side - 0.02, (0.28, 0.45))
        model.plates(lamp, x + out * 0.012, (y - 0.4, y - 0.12), (top - 0.25, top - 0.1))
        model.plates(
            "left-indicator", x + out * 0.012, (y - 0.11, y + 0.02), (top - 0.25, top - 0.13)
        )
        model.faces[-1] = ("right-indicator", model.faces[-1][1])
        grille = (y - 0.45, shape.trim) if end else (0.2, "ivory")
        model.plates(grille[1], x + out * 0.012, (0, grille[0]), (top - 0.29, top - 0.15))


def add_cabin(model: Model, shape: Shape) -> None:
    back, roof_back, roof_front, front = (shape.x(place) for place in shape.cabin)
    foot_y, eave_y, top = (
        shape.side - 0.07,
        shape.side - shape.tumble,
        shape.roof_height or shape.size[2],
    )
    foot_back = (back, foot_y, shape.waist_at(shape.cabin[0]) - 0.05)
    foot_front = (front, foot_y, shape.waist_at(shape.cabin[3]) - 0.05)
    eave_back, eave_front = (roof_back, eave_y, top - 0.07), (roof_front, eave_y, top - 0.07)
    crown_back, crown_front = (
        (roof_back + 0.2, eave_y - 0.16, top),
        (roof_front - 0.25, eave_y - 0.16, top),
    )

    side = [foot_front, foot_back, eave_back, eave_front]
    model.pair(shape.roof, side)
    for start, end in shape.side_windows:
        model.pair("glass", model.pane(side, start, end))
    model.pair(shape.roof, [eave_front, eave_back, crown_back, crown_front])

    def across(low: Point, high: Point) -> list[Point]:
        return [*mirrored([low]), low, high, *mirrored([high])]

    rear = [foot_back, *mirrored([eave_back, foot_back]), eave_back]
    for wall, sill in ((across(foot_front, eave_front), 0.12), (rear, 0.2)):
        model.face(shape.roof, wall)
        model.face("glass", model.pane(wall, 0.05, 0.95, sill))
    for low, high in (
        (eave_front, crown_front),
        (crown_front, crown_back),
        (crown_back, eave_back),
    ):
        model.face(shape.roof, across(low, high))


def add_wheels(model: Model, shape: Shape) -> None:
    def circle(x: float, y: float, radius: float, steps: int = 10, arc: float = 1) -> list[Point]:
        angles = [math.tau * arc * i / steps for i in range(steps + (arc < 1))]
        return [(x - radius * math.cos(a), y, shape.wheel + radius * math.sin(a)) for a in angles]

    outer = shape.size[1] / 2
    for axle, x in zip(("back", "front"), map(shape.x, shape.axles), strict=True):
        model.pair("rubber", circle(x, shape.side + 0.006, shape.wheel + 0.07, 6, 0.5))
        left = Model()
        near, far = circle(x, outer - 0.012, shape.wheel), circle(x, outer - 0.25, shape.wheel)
        left.face("rubber", near)
        left.face("rubber", far[::-1])
        for i in range(len(near)):
            left.face("rubber", [near[i], near[i - 1], far[i - 1], far[i]])
        hub = circle(x, outer, shape.wheel * 0.62, 8)
        for i in range(0, len(hub), 2):
            left.face(
                "plastic" if i == 0 else "chrome",
                [(x, outer, shape.wheel), hub[i - 2], hub[i - 1], hub[i]],
            )
        model.wheels[f"wheel-{axle}-left"] = left
        model.wheels[f"wheel-{axle}-right"] = Model(
            [(name, mirrored(corners)) for name, corners in left.faces]
        )


def add_fins(model: Model, shape: Shape) -> None:
    tail, root, y = shape.x(0), shape.x(0.27), shape.side - 0.1
    tip, heel, inner, toe = (
        (tail, y, 1.12),
        (tail, y + 0.01, 0.75),
        (tail, y - 0.2, 0.85),
        (root, y, 0.92),
    )
    model.pair("paint", [toe, heel, tip])
    model.pair("paint", [toe, tip, inner])
    model.pair("tail-lamp", [heel, inner, tip])
    flank = shape.side + 0.008
    model.pair(
        "ivory",
        [(shape.x(0.7), flank, 0.76), (shape.x(0.07), flank, 0.715), (shape.x(0.07), flank, 0.79)],
    )


def add_load_bed(model: Model, shape: Shape) -> None:
    y, z = shape.side - 0.2, shape.waist_at(0.06) + 0.01
    back, front = shape.x(0.04), shape.x(shape.cabin[0] - 0.02)
    model.face("plastic", [(back, -y, z), (front, -y, z), (front, y, z), (back, y, z)])


def add_taxi_sign(model: Model, shape: Shape) -> None:
    model.bar("sign", (shape.x(0.43), shape.x(0.48)), 0.3, (shape.roof_height, shape.size[2]))
    flank = shape.side + 0.008
    for i in range(12):
        back, front, low = shape.x(0.3 + i * 0.03), shape.x(0.33 + i * 0.03), 0.6 + i % 2 * 0.08
        model.pair(
            "rubber",
            [
                (front, flank, low),
                (back, flank, low),
                (back, flank, low + 0.08),
                (front, flank, low + 0.08),
            ],
        )


def add_cargo_box(model: Model, shape: Shape) -> None:
    back, front, y = shape.x(0), shape.x(shape.cabin[0] - 0.015), shape.size[1] / 2 - 0.012
    model.bar("ivory", (back, front), y, (shape.waist_at(0) + 0.02, shape.size[2]))
    model.pair(
        "paint",
        [
            (front - 0.3, y + 0.01, 1.8),
            (back + 0.3, y + 0.01, 1.8),
            (back + 0.3, y + 0.01, 2.5),
            (front - 0.3, y + 0.01, 2.5),
        ],
    )
    model.plates("plastic", back - 0.012, (0, 0.015), (1.2, shape.size[2] - 0.1))


def add_bus_fittings(model: Model, shape: Shape) -> None:
    model.bar("chrome", (shape.x(0.3), shape.x(0.55)), 0.7, (shape.roof_height, shape.size[2]))
    model.plates("sign", shape.x(1), (0, 0.7), (2.5, 2.72))


SHAPES = {
    "saloon-1950s": Shape(
        size=(5.1, 1.95, 1.55),
        waist=[(0, 0.86), (0.06, 0.96), (0.25, 1), (0.68, 1), (0.94, 0.97), (1, 0.86)],
        cabin=(0.23, 0.33, 0.6, 0.68),
        side_windows=[(0.04, 0.47), (0.51, 0.9)],
        axles=(0.22, 0.82),
        wheel=0.34,
        trim="chrome",
        roof="ivory",
    ),
    "sedan": Shape(
        size=(4.4, 1.75, 1.44),
        waist=[(0, 0.88), (0.05, 0.97), (0.17, 0.98), (0.74, 0.94), (0.94, 0.83), (1, 0.74)],
        cabin=(0.16, 0.3, 0.58, 0.74),
        side_windows=[(0.05, 0.48), (0.52, 0.9)],
    ),
    "hatchback": Shape(
        size=(3.8, 1.68, 1.48),
        waist=[(0, 0.92), (0.05, 0.98), (0.77, 0.94), (0.94, 0.83), (1, 0.74)],
        cabin=(0.02, 0.13, 0.58, 0.77),
        side_windows=[(0.05, 0.48), (0.52, 0.85)],
        axles=(0.17, 0.81),
        wheel=0.3,
    ),
    "pickup": Shape(
        size=(5.0, 1.9, 1.8),
        waist=[(0, 1.12), (0.03, 1.14), (0.74, 1.14), (0.95, 1.08), (1, 0.98)],
        cabin=(0.4, 0.42, 0.65, 0.74),
        side_windows=[(0.06, 0.84)],
        axles=(0.21, 0.83),
        wheel=0.39,
        trim="chrome",
    ),
    "van": Shape(
        size=(5.2, 1.98, 2.25),
        waist=[(0, 1.2), (0.03, 1.24), (0.86, 1.24), (0.96, 1.08), (1, 0.92)],
        cabin=(0.005, 0.02, 0.73, 0.86),
        side_windows=[(0.02, 0.24)],
        axles=(0.2, 0.83),
        wheel=0.35,
    ),
    "taxi": Shape(
        size=(4.6, 1.8, 1.66),
        waist=[(0, 0.9), (0.05, 0.98), (0.19, 0.99), (0.73, 0.97), (0.95, 0.9), (1, 0.8)],
        cabin=(0.18, 0.29, 0.6, 0.73),
        side_windows=[(0.05, 0.48), (0.52, 0.9)],
        roof_height=1.5,
    ),
    "lorry": Shape(
        size=(7.2, 2.35, 3.2),
        waist=[(0, 1.05), (0.02, 1.05), (0.72, 1.05), (0.74, 1.5), (0.98, 1.5), (1, 1.3)],
        cabin=(0.74, 0.745, 0.955, 0.985),
        side_windows=[(0.08, 0.65)],
        axles=(0.2, 0.85),
        wheel=0.46,
        roof_height=2.55,
        tumble=0.14,
    ),
    "bus": Shape(
        size=(10.2, 2.45, 3.05),
        waist=[(0, 1.3), (0.01, 1.45), (0.99, 1.45), (1, 1.25)],
        cabin=(0.004, 0.012, 0.985, 0.996),
        side_windows=[(0.015 + i * 0.139, 0.14 + i * 0.139) for i in range(7)],
        axles=(0.2, 0.82),
        wheel=0.48,
        roof="ivory",
        roof_height=2.87,
        tumble=0.11,
    ),
}
EXTRAS = {
    "saloon-1950s": [add_fins],
    "pickup": [add_load_bed],
    "taxi": [add_taxi_sign],
    "lorry": [add_cargo_box],
    "bus": [add_bus_fittings],
}


def cockpit(seat: float) -> Model:
    """The 1950s saloon from within, for a driver who sits `seat` metres left of the middle."""
    model = Model()
    bonnet = [(0.95, 0.9, 0.96), (1.7, 0.88, 0.95), (2.3, 0.82, 0.89), (2.45, 0.7, 0.76)]
    model.loft(
        "paint",
        [
            [(x, y, 0.5), (x, y, z), (x, y - 0.16, z + 0.045), (x, y - 0.34, z), (x, 0.2, z + 0.05)]
            for x, y, z in bonnet
        ],
    )
    model.bar("chrome", (1.95, 2.25), 0.014, (0.95, 1.02))
    model.loft(
        "plastic",
        [
            [(x, 0.9, 0.4), (x, 0.9, z)]
            for x, z in ((0.58, 0.93), (0.61, 0.99), (0.7, 1.015), (0.97, 1.0))
        ],
    )
    model.bar("chrome", (0.565, 0.6), 0.9, (0.905, 0.92))
    model.bar("paint", (0.57, 0.6), 0.9, (0.4, 0.9))

    def post(foot: float, head: float, depth: float) -> None:
        low, high = (foot, 0.88, 0.97), (head, 0.74, 1.62)
        rims = [
            [(x, y, z), (x + depth, y + 0.02, z), (x + depth, y - 0.03, z), (x, y - 0.035, z)]
            for x, y, z in (low, high)
        ]
        for i in range(4):
            model.pair("lining", [rims[0][i], rims[0][i - 1], rims[1][i - 1], rims[1][i]][::-1])
            model.pair("lining", [rims[0][i], rims[0][i - 1], rims[1][i - 1], rims[1][i]])

    for foot, head, depth in ((0.88, 0.45, 0.05), (-0.55, -0.55, 0.07), (-1.45, -1.1, 0.16)):
        post(foot, head, depth)
    model.face(
        "lining", [(0.5, 0.8, 1.62), (0.5, -0.8, 1.62), (-1.1, -0.8, 1.62), (-1.1, 0.8, 1.62)]
    )
    model.pair(
        "leather", [(-1.5, 0.84, 0.3), (0.7, 0.84, 0.3), (0.7, 0.84, 0.97), (-1.5, 0.84, 0.97)]
    )
    model.pair(
        "paint", [(-1.5, 0.84, 0.97), (0.9, 0.84, 0.97), (0.9, 0.95, 0.97), (-1.5, 0.95, 0.97)]
    )
    model.bar("leather", (-1.5, -1.2), 0.84, (0.3, 1.02))
    model.bar("leather", (-0.6, -0.42), 0.84, (0.3, 0.98))
    model.bar("leather", (-1.3, 0.6), 0.84, (0.3, 0.55))
    model.bar("paint", (-2.45, -1.5), 0.92, (0.5, 0.97))
    return model


def steering_wheel() -> Model:
    """Upright about the origin, facing backward."""
    model = Model()

    def at(turns: float, radius: float, x: float = 0) -> Point:
        return (x, -radius * math.cos(math.tau * turns), radius * math.sin(math.tau * turns))

    steps = 28
    section = [(0.168, 0.012), (0.172, -0.008), (0.184, -0.014), (0.196, -0.008), (0.2, 0.012)]
    for i in range(steps):
        for inner, outer in itertools.pairwise(section):
            a, b = i / steps, (i + 1) / steps
            model.face("ivory", [at(a, *inner), at(a, *outer), at(b, *outer), at(b, *inner)])
    for spoke in (-0.03, 0.53, 0.75):
        model.face(
            "chrome",
            [
                at(spoke - 0.07, 0.04),
                at(spoke - 0.008, 0.175),
                at(spoke + 0.008, 0.175),
                at(spoke + 0.07, 0.04),
            ],
        )
    model.face("paint", [at(i / 12, 0.05, -0.01) for i in range(12)])
    return model


# The strokes of each digit, as paths through the corners of a figure eight, numbered in reading order.
DIGITS = {
    "0": "015401",
    "1": "15",
    "2": "013245",
    "3": "01323 354",
    "4": "023 15",
    "6": "104532",
    "8": "015401 23",
}


def dials(top_speed: int) -> Model:
    """A speedometer about the origin, and to its right a dial of thousands of revolutions a minute."""
    model = Model()

    def stroke(start: tuple[float, float], end: tuple[float, float], width: float) -> None:
        """In metres to the driver's right, and up."""
        (u0, z0), (u1, z1) = start, end
        length = math.hypot(u1 - u0, z1 - z0)
        du, dz = (u1 - u0) / length * width / 2, (z1 - z0) / length * width / 2
        corners = [
            (u0 - du + dz, z0 - dz - du),
            (u1 + du + dz, z1 + dz - du),
            (u1 + du - dz, z1 + dz + du),
            (u0 - du - dz, z0 - dz + du),
        ]
        model.face("rubber", [(0.005, -u, z) for u, z in corners])

    def write(text: str, u: float, z: float) -> None:
        pitch, wide, high = 0.0076, 0.0044, 0.0052
        for place, digit in enumerate(text):
            left = u + (place - (len(text) - 1) / 2) * pitch - wide / 2
            for path in DIGITS[digit].split():
                points = [(left + int(n) % 2 * wide, z + (1 - int(n) // 2) * high) for n in path]
                for start, end in itertools.pairwise(points):
                    stroke(start, end, 0.0014)

    for middle, radius, top in ((0, 0.068, top_speed), (0.135, 0.05, 8)):
        for material, x, size in (("chrome", 0.015, 1.12), ("dial", 0.01, 1)):
            angles = [math.tau * i / 20 for i in range(20)]
            model.face(
                material,
                [
                    (x, -middle - size * radius * math.cos(a), size * radius * math.sin(a))
                    for a in angles
                ],
            )
        for mark in range(9):
            angle = math.radians(210 - 30 * mark)
            inner, outer, label = (
                (middle + r * radius * math.cos(angle), r * radius * math.sin(angle))
                for r in (0.85, 0.97, 0.62)
            )
            stroke(inner, outer, 0.002)
            if mark % 2 == 0:
                write(str(top * mark // 8), *label)
    return model


def needle() -> Model:
    """A dial's, upright about the origin."""
    return Model([("tail-lamp", [(0, 0.004, 0), (0, -0.004, 0), (-0.002, 0, 0.047)])])


def wiper() -> Model:
    """Upright from its pivot at the origin: an arm, and a blade along its outer part."""
    model = Model()
    model.bar("rubber", (0, 0.01), 0.005, (0, 0.42))
    model.bar("rubber", (-0.005, 0.005), 0.009, (0.16, 0.68))
    return model


def boat() -> Model:
    """A harbour launch, with its waterline at 0. It must lie within `craft_radius`."""
    model = Model()
    hull = [(-8, 2.1, 1.3), (-3, 2.5, 1.3), (3, 2.3, 1.5), (7, 1.1, 1.9), (9, 0.05, 2.2)]
    model.loft(
        "paint", [[(x * 0.92, y * 0.8, -0.3), (x, y, z - 0.25), (x, y, z)] for x, y, z in hull]
    )
    model.loft(
        "leather",
        [[(x * 0.96, y * 0.9, z - 0.1), (x * 0.96, y * 0.9, z + 0.03)] for x, y, z in hull],
    )
    model.bar("ivory", (-5.5, 2.5), 1.7, (1.3, 3.4))
    model.bar("glass", (-5.2, 2.55), 1.73, (2.3, 3))
    model.bar("ivory", (-0.5, 2), 1.2, (3.4, 5.2))
    model.bar("glass", (0, 2.05), 1.23, (4.2, 4.9))
    model.bar("taxi-yellow", (-3.4, -2.4), 0.45, (3.4, 5.8))
    model.bar("plastic", (-3.45, -2.35), 0.5, (5.8, 6.2))
    model.bar("chrome", (0.6, 0.75), 0.07, (5.2, 9))
    model.bar("sign", (0.5, 0.85), 0.17, (9, 9.3))
    model.pair(
        "ivory", [(-12, 3.2, -0.02), (-12, 1.2, -0.02), (-7, 1.2, -0.02), (6, 1.7, -0.02)]
    )  # its wash
    return model


def aeroplane() -> Model:
    """A biplane. It must lie within `craft_radius`."""
    model = Model()
    body = [(-8, 0.1, 0.3, 0.7), (-3, 0.75, -0.7, 0.9), (2, 0.9, -1, 1.1), (4.4, 0.7, -0.7, 0.6)]
    model.loft(
        "paint",
        [
            [(x, y * 0.6, low), (x, y, (low + high) / 2), (x, y * 0.6, high)]
            for x, y, low, high in body
        ],
    )
    model.bar("glass", (1.6, 2.9), 0.62, (0.5, 1.15))
    model.bar("ivory", (-0.6, 1.9), 9, (1.3, 1.55))
    model.bar("ivory", (-1, 1), 7, (-0.95, -0.75))
    model.bar("ivory", (-8, -6.4), 3.2, (0.6, 0.72))
    model.bar("paint", (-8.2, -6.7), 0.08, (0.6, 2.9))
    model.bar("plastic", (4.4, 4.7), 0.3, (-0.3, 0.3))
    strut = [(0.2, 5.8, -0.8), (0.5, 5.8, -0.8), (1, 5.8, 1.3), (0.7, 5.8, 1.3)]
    for face in (strut, strut[::-1]):
        model.pair("plastic", face)
    return model


def turned(model: Model, rims: Sequence[tuple[float, float]], materials: Sequence[str]) -> None:
    """As from a lathe: each rim is a radius and a height, and each band has a material."""

    def at(rim: tuple[float, float], side: int) -> Point:
        angle = math.tau * side / 10
        return (rim[0] * math.cos(angle), rim[0] * math.sin(angle), rim[1])

    for (low, high), material in zip(itertools.pairwise(rims), materials, strict=True):
        for i in range(10):
            model.face(material, [at(low, i), at(low, i + 1), at(high, i + 1), at(high, i)])


def cone() -> Model:
    model = Model()
    model.bar("rubber", (-0.2, 0.2), 0.2, (0, 0.04))
    rims = [(0.15, 0.04), (0.1, 0.33), (0.068, 0.52), (0.03, 0.75), (0.002, 0.75)]
    turned(model, rims, ["orange", "reflector", "orange", "orange"])
    return model


def ball() -> Model:
    model = Model()
    angles = [math.pi * (i + 0.02) / 6.04 for i in range(7)]
    rims = [(0.15 * math.sin(a), 0.15 - 0.15 * math.cos(a)) for a in angles]
    turned(model, rims, ["red", "red", "reflector", "reflector", "red", "red"])
    return model


def sheet(model: Model, material: str, x: float, corners: Sequence[tuple[float, float]]) -> None:
    """Upright across the road, and seen from both ways."""
    face = [(x, y, z) for y, z in corners]
    model.face(material, face)
    model.face(material, face[::-1])


def add_legs(model: Model, y: float, spread: float, top: float) -> None:
    for foot in (-spread, spread):
        leg = [(foot, y - 0.05, 0), (foot, y, 0), (0.02, y, top), (0.02, y - 0.05, top)]
        model.pair("plastic", leg)
        model.pair("plastic", leg[::-1])


def barrier() -> Model:
    model = Model()
    add_legs(model, 0.92, 0.25, 1.1)
    for low in (0.4, 0.82):
        for i in range(6):
            left, right = i / 3 - 1, (i + 1) / 3 - 1
            board = [(left, low), (right, low), (right, low + 0.28), (left, low + 0.28)]
            sheet(model, "reflector" if i % 2 else "red", -0.18 + 0.14 * low, board)
    return model


def sign(symbol: Sequence[Sequence[tuple[float, float]]], ground: str) -> Model:
    """A warning triangle on a stand, facing backward, at those who come along the road."""
    model = Model()
    add_legs(model, 0.3, 0.3, 0.8)
    sheet(model, "plastic", -0.04, [(-0.45, 0.7), (0.45, 0.7), (0, 1.5)])
    sheet(model, "red", -0.06, [(-0.45, 0.7), (0.45, 0.7), (0, 1.5)])
    sheet(model, ground, -0.08, [(-0.31, 0.78), (0.31, 0.78), (0, 1.33)])
    for stroke in symbol:
        sheet(model, "rubber", -0.1, stroke)
    return model


EXCLAMATION = [
    [(-0.02, 0.92), (0.02, 0.92), (0.035, 1.17), (-0.035, 1.17)],
    [(-0.03, 0.82), (0.03, 0.82), (0.03, 0.88), (-0.03, 0.88)],
]
SPADE_AND_HEAP = [
    [(-0.22, 0.81), (0.06, 0.81), (-0.08, 0.97)],
    [(0.07, 0.81), (0.17, 0.81), (0.14, 0.93), (0.06, 0.92)],
    [(0.085, 0.92), (0.115, 0.92), (0.02, 1.16), (-0.01, 1.15)],
]


def door() -> Model:
    """Its outside is to the left. Its window leans in, so that it lies within a shut car."""
    model = Model()
    model.bar("paint", (-0.55, 0.55), 0.06, (0.28, 0.92))
    model.face(
        "leather",
        [(-0.5, -0.07, 0.33), (0.5, -0.07, 0.33), (0.5, -0.07, 0.88), (-0.5, -0.07, 0.88)],
    )
    window = [(-0.5, 0.03, 0.92), (0.5, 0.03, 0.92), (0.2, -0.08, 1.35), (-0.2, -0.08, 1.35)]
    model.face("glass", window)
    model.face("glass", window[::-1])
    return model


def main() -> None:
    folder = Path(__file__).parent / "vehicles"
    for name, shape in SHAPES.items():
        model = Model()
        for add in (add_body, add_cabin, add_wheels, *EXTRAS.get(name, [])):
            add(model, shape)
        (folder / f"{name}.obj").write_text(model.obj())
    inside = {
        "left-seat": cockpit(0.38),
        "right-seat": cockpit(-0.38),
        "steering-wheel": steering_wheel(),
        "needle": needle(),
        "wiper": wiper(),
    }
    inside |= {"dials-km": dials(160), "dials-miles": dials(80)}
    for name, model in inside.items():
        (folder.parent / "cockpit" / f"{name}.obj").write_text(model.obj())
    for name, model in {"boat": boat(), "aeroplane": aeroplane()}.items():
        (folder.parent / "craft" / f"{name}.obj").write_text(model.obj())
    props = {"cone": cone(), "barrier": barrier(), "ball": ball(), "door": door()}
    props |= {"works-sign": sign(SPADE_AND_HEAP, "taxi-yellow")}
    props |= {"warning-sign": sign(EXCLAMATION, "reflector")}
    for name, model in props.items():
        (folder.parent / "props" / f"{name}.obj").write_text(model.obj())
    (folder / "vehicles.mtl").write_text(
        "".join(
            f"newmtl {name}\nKd {r} {g} {b}\nKs {shine} {shine} {shine}\nKe {glow} {glow} {glow}\n"
            for name, ((r, g, b), shine, glow) in MATERIALS.items()
        )
    )


if __name__ == "__main__":
    main()
