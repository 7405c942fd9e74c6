"""One sitting of measurements: its options, the run files that it needs, and how each figure is taken."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from programs import Figures, figures_of, output_of

MAKE_CROWDS = Path(__file__).resolve().parent.parent / "tests" / "referee" / "make_crowds.py"

# Options of make_crowds.py. With held inputs sidle's characters sleep and a peer's do not, so peers play steered runs.
HELD = ("--characters", "250")
STEERED = (*HELD, "--steered")

Job = Callable[[], Figures]
Name = TypeVar("Name")


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Sitting:
    build: Path
    scratch: Path
    levels: Path | None
    repeats: int
    ticks: int

    def program(self, name: str) -> Path:
        return self.build / "bin" / f"sidle_bench_{name.lower()}"

    def job(self, name: str, *arguments: str | Path) -> Job:
        return partial(figures_of, self.program(name), *arguments)

    def play(self, run: Path, *options: str) -> Job:
        return partial(figures_of, self.build / "bin" / "sidle", "run", run, *options)

    def best_of(self, jobs: Mapping[Name, Job]) -> dict[Name, Figures]:
        """The lowest of each job's figures. Jobs take turns, so that a busy spell spoils none for good."""
        best: dict[Name, Figures] = {name: {} for name in jobs}
        for repeat in range(self.repeats):
            for name, job in jobs.items():
                show_progress(f"round {repeat + 1} of {self.repeats}: {name}")
                best[name] = {figure: min(value, best[name].get(figure, value)) for figure, value in job().items()}
        return best

    def crowd_run(self, name: str, options: Sequence[str] = ()) -> Path:
        """The run file, which is written when it is first asked for. The options go to make_crowds.py."""
        run = self.scratch / "".join(["crowds", *options]) / f"{name}.json"
        if not run.exists():
            show_progress(f"writing {name}")
            levels = ["--levels", str(self.levels)] if self.levels else []
            output_of(sys.executable, MAKE_CROWDS, run.parent, "--ticks", str(self.ticks), *levels, *options,
                      "--only", name)
        return run


def colliding(run: Path) -> Path:
    """The same run with characters that block each other."""
    copy = run.with_stem(f"{run.stem}-colliding")
    copy.write_text(json.dumps(json.loads(run.read_text()) | {"characters_collide": True}))
    return copy
