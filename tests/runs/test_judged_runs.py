"""Whole runs through `sidle run`, judged by the referee."""

import itertools
import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import make_cases_2d
import make_cases_3d
import make_crowds
from frames import Frame

COURTYARD = Path(__file__).resolve().parents[2] / "assets" / "courtyard.json"


def call(*command):
    return subprocess.run(command, capture_output=True, text=True)


class JudgedRuns(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.trace = self.folder / "trace.csv"

    def play(self, run, *options):
        result = call(os.environ["SIDLE"], "run", run, "--trace", self.trace, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def judge(self, run):
        return call(os.environ["SIDLE_REFEREE"], run, self.trace)

    def assert_faultless(self, run, frame=None):
        if frame:
            frame.write_run(run, self.folder / "framed.json")
            self.play(self.folder / "framed.json")
            frame.restore_trace(self.trace)
        else:
            self.play(run)
        verdict = self.judge(run)
        self.assertEqual(verdict.returncode, 0, verdict.stdout + verdict.stderr)

    def cases(self, yaw=0):
        folder = self.folder / f"yaw-{yaw}"
        subprocess.run([sys.executable, "-B", make_cases_3d.__file__, folder, "--yaw", str(yaw)], check=True)
        runs = sorted(folder.glob("*.json"))
        self.assertEqual(len(runs), 64)
        return runs

    def assert_cases_pass(self, runs, frame=None):
        for run in runs:
            with self.subTest(case=run.stem, angle=run.parent.name, frame=frame):
                self.assert_faultless(run, frame)

    def crowd(self, name, steered=False):
        (self.folder / "levels").mkdir(exist_ok=True)
        writer = make_crowds.Writer(self.folder, seed=1, count=100, ticks=300, steered=steered)
        if name == "terrain":  # the whole one takes longer to generate than all other tests take to run
            writer.mesh_run(name, make_crowds.terrain(writer.rng(name), cells=120))
        else:
            make_crowds.generated_runs(writer)[name]()
        return self.folder / f"{name}.json"


class CasesTest(JudgedRuns):
    def test_all_pass_along_the_axes_and_at_odd_angles(self):
        for yaw in (0, 37, 203.7):
            self.assert_cases_pass(self.cases(yaw))


class Cases2dTest(JudgedRuns):
    def test_all_pass_on_tiles_ramps_and_one_way_and_moving_platforms(self):
        folder = self.folder / "2d"
        subprocess.run([sys.executable, "-B", make_cases_2d.__file__, folder], check=True)
        runs = sorted(folder.glob("*.json"))
        self.assertEqual(len(runs), 34)
        self.assert_cases_pass(runs)


class ScaledCasesTest(JudgedRuns):
    def test_all_pass_in_centimetres(self):
        self.assert_cases_pass(self.cases(), Frame(scale=100))


class TurnedCasesTest(JudgedRuns):
    def test_all_pass_when_turned_along_with_the_up_direction(self):
        runs = self.cases()
        for degrees in ((0, -90, 0), (23, 41, 7), (131, 169, -58)):
            self.assert_cases_pass(runs, Frame(degrees=degrees))


class CrowdsTest(JudgedRuns):
    def test_no_generated_level_has_a_fault(self):
        for name in ("course", "rubble", "rubble-dash", "cells-restless", "rubble-far", "terrain"):
            with self.subTest(name):
                self.assert_faultless(self.crowd(name))

    def test_the_bundled_run_has_no_fault(self):
        self.assert_faultless(COURTYARD)


class Crowds2dTest(JudgedRuns):
    def test_boxes_and_circles_have_no_fault_at_any_pace(self):
        for shape in ("box", "circle"):
            for pace in ("", "-dash", "-restless"):
                with self.subTest(shape=shape, pace=pace):
                    self.assert_faultless(self.crowd(f"tiles-{shape}{pace}"))


class SteeredCrowdsTest(JudgedRuns):
    def test_no_view_has_a_fault(self):
        for name in ("course", "rubble", "tiles-box", "tiles-circle-restless", "side-view"):
            with self.subTest(name):
                self.assert_faultless(self.crowd(name, steered=True))

    def test_everyone_gets_an_input_in_every_tick_and_never_rests(self):
        run = json.loads(self.crowd("side-view", steered=True).read_text())
        self.assertEqual([(row["tick"], row["character"]) for row in run["inputs"]],
                         list(itertools.product(range(run["ticks"]), range(len(run["spawns"])))))
        self.assertTrue(all(any(row["move"]) for row in run["inputs"]))


class CollidingCrowdsTest(JudgedRuns):
    def test_nobody_is_pressed_into_the_level_or_into_another(self):
        """The referee knows nothing of other characters, so of its rules only those about the level apply."""
        for name in ("course", "tiles-circle"):
            with self.subTest(name):
                run = self.crowd(name)
                fields = json.loads(run.read_text()) | {"characters_collide": True}
                run.write_text(json.dumps(fields))
                self.play(run)
                broken = json.loads(self.judge(run).stdout.splitlines()[-1])["by_rule"]
                self.assertEqual([broken.get("inside", 0), broken.get("tunnel", 0)], [0, 0])
                rows = self.trace.read_text().splitlines()[-len(fields["spawns"]):]
                centres = [[float(x) for x in row.split(",")[2:-1]] for row in rows]
                closest = min(math.dist(a, b) for a, b in itertools.combinations(centres, 2))
                self.assertGreater(closest, 1.99 * fields["character"]["radius"])


class SameTraceTest(JudgedRuns):
    def test_every_instruction_set_writes_the_same_bytes(self):
        usage = call(os.environ["SIDLE"], "run", "--help").stdout
        names = [name for name in ("sse4", "avx2", "neon", "wasm") if name in usage]
        for level in ("course", "rubble", "cells-restless", "tiles-circle"):
            run = self.crowd(level)
            self.assertEqual(self.play(run, "--simd", "scalar")["simd"], "scalar")
            expected = self.trace.read_bytes()
            for name in ["best", *names]:
                with self.subTest(level=level, simd=name):
                    self.assertIn(self.play(run, "--simd", name)["simd"], ["scalar", *names])
                    self.assertTrue(self.trace.read_bytes() == expected, "the traces differ")


class RefereeTest(JudgedRuns):
    def test_bad_movers_are_caught(self):
        """In this case the character is told to dash along +z from tick 20, at a sheet 3 m away."""
        run = next(run for run in self.cases() if run.stem == "sheet-stops-a-bullet")
        movers = {
            "inside": lambda tick: "0,0.8,0,ground",
            "tunnel": lambda tick: f"0,0.9,{2.9 if tick < 10 else 3.1},ground",
            "stuck": lambda tick: "0,0.9,0,ground",
            "drift": lambda tick: f"{tick / 100},0.9,0,ground",
            "floating": lambda tick: "0,1.5,0,ground",
            "wedged": lambda tick: "0,1.5,0,air",
            "expect": lambda tick: "0,0.9,2,ground",
        }
        for rule, mover in movers.items():
            with self.subTest(rule):
                rows = "".join(f"{tick},0,{mover(tick)}\n" for tick in range(151))
                self.trace.write_text("tick,character,x,y,z,ground\n" + rows)
                verdict = self.judge(run)
                self.assertEqual(verdict.returncode, 1)
                self.assertIn(rule, json.loads(verdict.stdout.splitlines()[-1])["by_rule"])
