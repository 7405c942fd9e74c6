"""A run in another frame: the same situation, scaled or turned together with its up direction."""

import json
from dataclasses import dataclass
from pathlib import Path

from meshes import Vec, add, dot, turn

AXES: list[Vec] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
LENGTHS = ("radius", "height", "step_height", "snap_distance")


@dataclass
class Frame:
    scale: float = 1
    degrees: Vec = (0, 0, 0)  # yaw, tilt and roll

    def __post_init__(self) -> None:
        self.axes = [turn(axis, *self.degrees) for axis in AXES]

    def into(self, v: Vec) -> Vec:
        return add((0, 0, 0), turn(v, *self.degrees), self.scale)

    def out_of(self, v: Vec) -> Vec:
        x, y, z = (dot(v, axis) / self.scale for axis in self.axes)
        return (x, y, z)

    def write_level(self, source: Path, target: Path) -> None:
        lines = source.read_text().splitlines()
        for i, line in enumerate(lines):
            if line.startswith("v "):
                x, y, z = map(float, line.split()[1:])
                lines[i] = "v %r %r %r" % self.into((x, y, z))
        target.write_text("\n".join(lines) + "\n")

    def write_run(self, source: Path, target: Path) -> None:
        """Writes the level too, beside the run file."""
        run = json.loads(source.read_text())
        level = target.with_suffix(".obj")
        self.write_level(source.parent / run["level"], level)
        run |= {"level": level.name, "up": self.axes[1], "gravity": run["gravity"] * self.scale,
                "spawns": [self.into(spawn) for spawn in run["spawns"]]}
        run["character"] |= {name: run["character"][name] * self.scale for name in LENGTHS}
        for row in run["inputs"]:
            row |= {"move": self.into(row["move"]), "jump": row.get("jump", 0) * self.scale}
        target.write_text(json.dumps(run))

    def restore_trace(self, trace: Path) -> None:
        """Rewrites a trace that was made in this frame as one of the original run."""
        header, *rows = trace.read_text().splitlines()
        for i, row in enumerate(rows):
            tick, character, x, y, z, ground = row.split(",")
            rows[i] = ",".join([tick, character, *map(repr, self.out_of((float(x), float(y), float(z)))), ground])
        trace.write_text("\n".join([header, *rows]) + "\n")
