"""Feeds the loaders, the run file and stored bytes with libFuzzer, under ASan and UBSan."""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = ("obj", "gltf", "tiled", "ldtk", "plain", "world", "run", "snapshot2", "snapshot3", "state")
SHORT_PASS = ["-seed=1", "-runs=3000", "-reload=0"]
# A state with an absurd speed takes all the strides that a move is allowed, and would take most of the search's time.
SEARCH = ["-entropic_scale_per_exec_time=1"]
LIMITS = ["-max_len=4096", "-timeout=60", "-rss_limit_mb=2560", "-malloc_limit_mb=1024"]


def command_for(target, build, corpus):
    seeds, words = HERE / "seeds" / target, HERE / "words" / f"{target}.txt"
    if not words.exists():
        words = HERE / "words" / "floats.txt"
    return [build / "bin" / "sidle_fuzz", f"--target={target}", f"--seeds={corpus}", f"-dict={words}", *LIMITS,
            "-print_final_stats=1", f"-artifact_prefix={build}/{target}-", corpus, *([seeds] if seeds.exists() else [])]


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(target, build, seconds):
    """Returns whether nothing was found."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus = build / "corpus" / target if seconds else Path(scratch) / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        effort = [*SEARCH, f"-max_total_time={seconds}"] if seconds else SHORT_PASS
        command = command_for(target, build, corpus) + effort
        start = processor_seconds()
        result = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace",
                                env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ, "TMPDIR": scratch})
    if result.returncode != 0:
        print("\n".join(line for line in result.stderr.splitlines() if not re.match(r"#\d+\t", line)))
        print(f"To see it again: {command[0]} --target={target} FILE")
    runs = "".join(re.findall(r"number_of_executed_units: (\d+)", result.stderr)) or "0"
    verdict = "nothing found" if result.returncode == 0 else "FAILED"
    print(f"{target}: {int(runs):,} inputs in {processor_seconds() - start:.1f} CPU seconds, {verdict}", flush=True)
    return result.returncode == 0


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default all of: {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, metavar="N",
                        help="search for so long with each, and keep what was learned in build-fuzz/corpus; "
                        "by default, a short seeded pass")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := [target for target in args.targets if target not in TARGETS]:
        parser.error(f"there is no target {unknown[0]}; they are {', '.join(TARGETS)}")
    if args.seconds is not None and args.seconds < 1:
        parser.error("--seconds must be at least 1")
    if subprocess.run(["cmake", "--build", args.build, "--target", "sidle_fuzz"], stdout=sys.stderr).returncode != 0:
        return 1
    passed = [fuzz(target, args.build, args.seconds) for target in args.targets or TARGETS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
