"""The crowd runs, played by sidle and by its peers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from chart import MEAN
from programs import Figures, fetch_jolt, find_box2d
from sitting import HELD, STEERED, Job, Sitting
from tables import Row, Table

TUTORIAL = "tutorial"  # the resolver that cuts every corner, to show the least that a move on tiles can cost

# The 2D peers have no gravity. So they skip this run, and it is set against the tutorial's box as seen from above.
SIDE_VIEW, SIDE_VIEW_YARDSTICK = "side-view", "tiles-box"

# The modes of game.cpp. The first is what the others are set against.
PLAIN, MOTOR, BUSY = GAME_MODES = "plain", "motor", "busy"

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
    game_runs: tuple[str, ...] = ()  # at the speeds of a walk, which a motor can follow
    is_on_tiles: bool = False


IN_3D = Contest(
    "3D", "Jolt", fetch_jolt,
    generated_runs=("course", "rubble", "terrain", "cells-restless", "rubble-dash"),
    real_runs=("dungeon", "nav_test"),
    ray_runs=("dungeon", "nav_test", "course", "rubble", "terrain"),
    mesh_runs=("terrain",),
    game_runs=("dungeon", "nav_test", "course", "rubble", "terrain"),
)
IN_2D = Contest(
    "2D", "Box2D", find_box2d,
    generated_runs=("tiles-box", "tiles-circle", "tiles-box-restless", "tiles-circle-restless", SIDE_VIEW),
    game_runs=("tiles-box", "tiles-circle", SIDE_VIEW),
    is_on_tiles=True,
)
CONTESTS = (IN_3D, IN_2D)

# By run, and by who played it or how.
Results = dict[tuple[str, str], Figures]


def times(runs: Sequence[str], movers: Sequence[str], best: Results) -> list[Row]:
    return [(run, [best[run, mover]["ns_per_move"] for mover in movers]) for run in runs]


def with_mean(rows: Sequence[Row]) -> list[Row]:
    return [*rows, (MEAN, [geometric_mean(column) for column in zip(*(values for _, values in rows))])]


def but_side_view(runs: Sequence[str]) -> list[str]:
    return [run for run in runs if run != SIDE_VIEW]


def jobs_of(sitting: Sitting, contest: Contest, name: str, others: Sequence[str]) -> dict[str, Job]:
    run = sitting.crowd_run(name, STEERED)
    jobs = {"sidle": sitting.play(run)}
    if name in contest.game_runs:
        jobs |= {mode: sitting.job("game", run, mode) for mode in GAME_MODES}
    if name == SIDE_VIEW:
        if TUTORIAL in others:
            jobs[TUTORIAL] = sitting.job(TUTORIAL, sitting.crowd_run(SIDE_VIEW_YARDSTICK, STEERED))
        return jobs
    jobs["held"] = sitting.play(sitting.crowd_run(name, HELD))
    if name in contest.ray_runs:
        jobs["mesh"] = sitting.job("mesh", run)
    return jobs | {other: sitting.job(other, run) for other in others}


def steered_tables(contest: Contest, runs: list[str], others: Sequence[str], best: Results) -> Iterator[Table]:
    title, peer = contest.title, contest.peer
    shared = but_side_view(runs)
    if shared and peer in others:
        yield Table(f"{title}, ns a move", ["sidle", peer], with_mean(times(shared, ["sidle", peer], best)),
                    ratio="times as fast", chart_title=f"{title}: how many times as fast as {peer} a move is")
    if TUTORIAL in others:
        rows = with_mean(times(shared, [TUTORIAL, "sidle"], best)) if shared else []
        rows += times([run for run in runs if run == SIDE_VIEW], [TUTORIAL, "sidle"], best)
        yield Table("Beside the tutorial, ns a move", [TUTORIAL, "sidle"], rows, ratio="times as slow")
    if not others:
        yield Table(f"{title}, ns a move", ["sidle"], times(runs, ["sidle"], best))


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
        yield Table("Rays of 50 m, millions a second", [*peers, "sidle"], with_mean(rays),
                    ratio="times as fast" if peers else "")


def ratios(runs: Sequence[str], mover: str, yardstick: str, best: Results) -> list[float]:
    """Of those runs that both have played."""
    return [best[run, mover]["ns_per_move"] / best[run, yardstick]["ns_per_move"]
            for run in runs if (run, mover) in best and (run, yardstick) in best]


def game_table(runs: Sequence[str], best: Results) -> Table:
    return Table("As a game has it", ["plain input, ns", "by motor, times", "busy level, times"], [
        (run, [best[run, PLAIN]["ns_per_move"], *ratios([run], MOTOR, PLAIN, best), *ratios([run], BUSY, PLAIN, best)])
        for run in runs
    ])


def summary(best: Results) -> Table:
    """It leaves out a row for which nothing was played."""
    in_3d, in_2d = IN_3D.real_runs + IN_3D.generated_runs, IN_2D.generated_runs
    rows = [
        ("3D: times as fast as Jolt", ratios(in_3d, IN_3D.peer, "sidle", best), min),
        ("side view, in moves of the tutorial", ratios([SIDE_VIEW], "sidle", TUTORIAL, best), max),
        ("from above, in moves of the tutorial", ratios(but_side_view(in_2d), "sidle", TUTORIAL, best), max),
        ("by motor, against plain input", ratios(in_3d + in_2d, MOTOR, PLAIN, best), max),
        ("100 triggers and 20 platforms, against none", ratios(in_3d + in_2d, BUSY, PLAIN, best), max),
    ]
    return Table("In short", [MEAN, "worst run"],
                 [(label, [geometric_mean(values), worst(values)]) for label, values, worst in rows if values])


def hold_contests(sitting: Sitting, runs: dict[Contest, list[str]],
                  others: dict[Contest, list[str]]) -> Iterator[Table]:
    """`others` are those that play beside sidle: the peer, the tutorial, both or neither."""
    best: Results = {}
    for contest, names in runs.items():
        best |= sitting.best_of({
            (run, mover): job for run in names for mover, job in jobs_of(sitting, contest, run, others[contest]).items()
        })
        yield from steered_tables(contest, names, others[contest], best)
    if held := but_side_view([run for names in runs.values() for run in names]):
        yield Table("Held inputs, ns a move", ["steered", "held"], times(held, ["sidle", "held"], best))
    for contest, names in runs.items():
        yield from mesh_tables(contest, names, others[contest], best)
    if played := [run for run, mover in best if mover == PLAIN]:
        yield game_table(played, best)
    if (table := summary(best)).rows:
        yield table
