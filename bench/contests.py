"""The crowd runs, played by sidle and by a peer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from chart import MEAN
from programs import Figures, fetch_jolt, find_box2d
from sitting import Job, Sitting
from tables import Row, Table

MESH_FIGURES = {"build_ms": "ms to build", "bytes_per_triangle": "bytes a triangle"}

# Both libraries cast the same rays. If their mean lengths differ by more than this share, the times mean nothing.
RAY_TOLERANCE = 0.01


@dataclass(frozen=True)
class Contest:
    title: str
    peer: str
    fetch_peer: Callable[[Path], str]  # given the build folder, returns why the peer cannot be had, or nothing
    generated_runs: tuple[str, ...]
    real_runs: tuple[str, ...] = ()
    ray_runs: tuple[str, ...] = ()  # one for each level
    mesh_runs: tuple[str, ...] = ()  # those of the ray runs whose mesh has its cost shown too
    floor: str = ""  # a mover that cuts every corner, to show the least that a move can cost
    has_vector_path: bool = False


CONTESTS = (
    Contest(
        "3D", "Jolt", fetch_jolt,
        generated_runs=("course", "rubble", "rubble-dash", "rubble-far", "cells-restless", "terrain"),
        real_runs=("dungeon", "nav_test"),
        ray_runs=("dungeon", "nav_test", "course", "rubble", "terrain"),
        mesh_runs=("terrain",),
        has_vector_path=True,
    ),
    Contest(
        "2D", "Box2D", find_box2d,
        generated_runs=("tiles-box", "tiles-box-dash", "tiles-box-restless",
                        "tiles-circle", "tiles-circle-dash", "tiles-circle-restless"),
        floor="tutorial",
    ),
)

# By run, and by who played it or how.
Results = dict[tuple[str, str], Figures]


def with_mean(rows: Sequence[Row]) -> list[Row]:
    return [*rows, (MEAN, [geometric_mean(column) for column in zip(*(values for _, values in rows))])]


def jobs_of(sitting: Sitting, contest: Contest, name: str, others: Sequence[str]) -> dict[str, Job]:
    run = sitting.crowd_run(name)
    jobs = {"sidle": sitting.play(run), "wobble": sitting.job("wobble", run)}
    if contest.has_vector_path:
        jobs["scalar"] = sitting.play(run, "--simd", "scalar")
    if name in contest.ray_runs:
        jobs["mesh"] = sitting.job("mesh", run)
    return jobs | {other: sitting.job(other, run) for other in others}


def move_tables(contest: Contest, runs: list[str], others: Sequence[str], best: Results) -> Iterator[Table]:
    def times(*movers: str) -> list[Row]:
        return with_mean([(run, [best[run, mover]["ns_per_move"] for mover in movers]) for run in runs])

    title, peer = contest.title, contest.peer
    if peer in others:
        yield Table(f"{title} crowds, ns a move", ["sidle", peer], times("sidle", peer),
                    chart_title=f"{title}: how many times as fast as {peer} a move is")
    else:
        yield Table(f"{title} crowds, ns a move", ["sidle"], times("sidle"))
    if contest.floor in others:
        yield Table(f"{title} crowds over the floor, ns a move", [contest.floor, "sidle"],
                    times(contest.floor, "sidle"))
    yield Table(f"{title} inputs that change each tick, ns a move", ["held", "changing"], times("sidle", "wobble"))
    if contest.has_vector_path:
        yield Table(f"{title} instructions, ns a move", ["vector", "scalar"], times("sidle", "scalar"))


def tick_table(contest: Contest, runs: list[str], ticks: int, best: Results) -> Table:
    def microseconds(played: Figures) -> list[float]:
        return [played["ns_per_move"] * played["moves"] / ticks / 1e3, played["slowest_tick_ns"] / 1e3]

    return Table(f"{contest.title} ticks, µs", ["mean", "slowest"],
                 [(run, microseconds(best[run, "sidle"])) for run in runs])


def mesh_tables(contest: Contest, runs: list[str], others: Sequence[str], best: Results) -> Iterator[Table]:
    peers = [contest.peer] if contest.peer in others else []
    rays: list[Row] = []
    for run in (run for run in runs if run in contest.ray_runs):
        ours, *theirs = (best[run, name] for name in ["mesh", *peers])
        if any(abs(peer["ray_metres"] / ours["ray_metres"] - 1) > RAY_TOLERANCE for peer in theirs):
            raise SystemExit(f"bench: the rays of sidle and {contest.peer} end in different places in {run}")
        rays.append((run, [1e3 / figures["ns_per_ray"] for figures in [*theirs, ours]]))
        if run in contest.mesh_runs:
            rows = [(label, [figures[name] for figures in [ours, *theirs]]) for name, label in MESH_FIGURES.items()]
            yield Table(f"The mesh of {run}", ["sidle", *peers], rows)
    if rays:
        yield Table("Rays of 50 m, millions a second", [*peers, "sidle"], with_mean(rays))


def hold_contest(sitting: Sitting, contest: Contest, runs: list[str], others: Sequence[str]) -> Iterator[Table]:
    """`others` are those of the peer and the floor that take part."""
    best = sitting.best_of({
        (run, name): job for run in runs for name, job in jobs_of(sitting, contest, run, others).items()
    })
    yield from move_tables(contest, runs, others, best)
    yield tick_table(contest, runs, sitting.ticks, best)
    yield from mesh_tables(contest, runs, others, best)
