"""Writes rigid parts and their animations as binary glTF 2.0.

Points come in as x forward, y left and z up. The file has Y up and Z forward.
"""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Json = dict[str, object]

FLOAT = 5126


@dataclass
class Part:
    """Triangles round a joint at the origin, by material."""

    triangles: dict[str, list[Point]] = field(default_factory=dict)

    def add_face(self, material: str, corners: Sequence[Point]) -> None:
        for i in range(2, len(corners)):
            self.triangles.setdefault(material, []).extend((corners[0], corners[i - 1], corners[i]))


@dataclass(frozen=True)
class Placing:
    """Where a joint is, and by how many radians what hangs from it is swung forward."""

    at: Point
    swing: float = 0


Stance = dict[str, Placing]


@dataclass(frozen=True)
class Clip:
    seconds: float
    stances: list[Stance]  # evenly spaced, the last being the first again


def in_file(point: Point) -> list[float]:
    return [point[1], point[2], point[0]]


def rotation(swing: float) -> list[float]:
    return [-math.sin(swing / 2), 0, 0, math.cos(swing / 2)]


@dataclass
class Numbers:
    data: bytearray = field(default_factory=bytearray)
    views: list[Json] = field(default_factory=list)
    accessors: list[Json] = field(default_factory=list)

    def add(self, rows: Sequence[Sequence[float]]) -> int:
        """Returns the accessor's number."""
        width = len(rows[0])
        # Rounded, so that the file is the same whatever the last bit of a sine.
        flat = [round(number * 16384) / 16384 for row in rows for number in row]
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": 4 * len(flat)})
        self.data += struct.pack(f"<{len(flat)}f", *flat)
        self.accessors.append(
            {
                "bufferView": len(self.views) - 1,
                "componentType": FLOAT,
                "count": len(rows),
                "type": "SCALAR" if width == 1 else f"VEC{width}",
                "min": [min(flat[i::width]) for i in range(width)],
                "max": [max(flat[i::width]) for i in range(width)],
            }
        )
        return len(self.accessors) - 1


def animation(name: str, clip: Clip, parts: Sequence[str], numbers: Numbers) -> Json:
    last = len(clip.stances) - 1
    times = numbers.add([[clip.seconds * i / last] for i in range(last + 1)])
    samplers: list[Json] = []
    channels: list[Json] = []
    for node, part in enumerate(parts):
        for path, rows in (
            ("translation", [in_file(stance[part].at) for stance in clip.stances]),
            ("rotation", [rotation(stance[part].swing) for stance in clip.stances]),
        ):
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": numbers.add(rows)})
    return {"name": name, "samplers": samplers, "channels": channels}


def write(
    path: Path, parts: dict[str, Part], clips: dict[str, Clip], colours: dict[str, Point]
) -> None:
    """At rest, the parts are as the first clip begins. Colours are linear."""
    numbers = Numbers()
    rest = next(iter(clips.values())).stances[0]
    meshes = [
        {
            "primitives": [
                {
                    "attributes": {"POSITION": numbers.add([in_file(p) for p in corners])},
                    "material": list(colours).index(material),
                }
                for material, corners in part.triangles.items()
            ]
        }
        for part in parts.values()
    ]
    animations = [animation(name, clip, list(parts), numbers) for name, clip in clips.items()]
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(parts)))}],
        "nodes": [
            {
                "name": name,
                "mesh": i,
                "translation": [round(x, 4) for x in in_file(rest[name].at)],
                "rotation": [round(x, 6) for x in rotation(rest[name].swing)],
            }
            for i, name in enumerate(parts)
        ],
        "meshes": meshes,
        "materials": [
            {
                "name": name,
                "pbrMetallicRoughness": {"baseColorFactor": [*colour, 1], "metallicFactor": 0},
            }
            for name, colour in colours.items()
        ],
        "animations": animations,
        "accessors": numbers.accessors,
        "bufferViews": numbers.views,
        "buffers": [{"byteLength": len(numbers.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = b"".join(
        struct.pack("<I4s", len(chunk), kind) + chunk
        for kind, chunk in ((b"JSON", text), (b"BIN\0", bytes(numbers.data)))
    )
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
