"""Checks the given files, or all of them, with clang-format, clang-tidy, flake8, mypy and the order of src/."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder of src/ may include itself and those before it.
LAYERS = ("geometry", "space", "world", "movement", "scene", "levels", "c")
# Each solver stands alone.
SOLVERS = ("movement/capsule/", "movement/cast/", "movement/tiles/")
INCLUDE = re.compile(r'\s*#\s*(?:include|define\s+HWY_TARGET_INCLUDE)\s*["<](?:src/)?([\w./]+)')

# Beyond this, a folder of src/ is split by subject.
MOST_FILES_IN_A_FOLDER = 40

# Other versions format a few things differently, and know more checks.
CLANG_VERSION = 14

# Returns its complaints, or nothing.
Check = Callable[[], str]


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listing = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if listing.returncode != 0:
        sys.exit("lint: outside a git checkout, name the files to check")
    return [ROOT / name for name in listing.stdout.split("\0") if (ROOT / name).is_file()]


def compiled_files(build: Path) -> set[Path]:
    return {Path(entry["file"]).resolve() for entry in json.loads((build / "compile_commands.json").read_text())}


def run(tool: str, *arguments: str | Path) -> str:
    program = shutil.which(f"{tool}-{CLANG_VERSION}") or shutil.which(tool)
    if not program:
        return f"{tool} is not installed"
    result = subprocess.run([program, *arguments], cwd=ROOT, capture_output=True, text=True, errors="replace")
    return "" if result.returncode == 0 else f"{result.stdout}{result.stderr}".strip() or f"{tool} failed"


def forbidden_includes(path: Path) -> str:
    name = path.relative_to(ROOT / "src").as_posix()
    layer = name.partition("/")[0]
    if layer not in LAYERS:
        return f"{path}: src/{layer} is not among the LAYERS of tools/lint.py"
    reasons = {f"{later}/": f"comes after src/{layer}" for later in LAYERS[LAYERS.index(layer) + 1:]}
    reasons["../"] = "is not named from src/"
    if name.startswith(SOLVERS):
        reasons |= {solver: "is of another solver" for solver in SOLVERS if not name.startswith(solver)}
    includes = ((number, INCLUDE.match(line)) for number, line in enumerate(path.read_text("utf-8").splitlines(), 1))
    return "\n".join(
        f"{path}:{number}: it must not include {include[1]}, which {reason}"
        for number, include in includes if include
        for start, reason in reasons.items() if include[1].startswith(start)
    )


def crowding(folder: Path) -> str:
    count = sum(path.is_file() for path in folder.iterdir())
    return f"{folder} has {count} files; split it at {MOST_FILES_IN_A_FOLDER}" if count > MOST_FILES_IN_A_FOLDER else ""


def cpp_checks(files: list[Path], build: Path, named: bool) -> Iterator[Check]:
    if files:
        yield partial(run, "clang-format", "--dry-run", "--Werror", *files)
    sources = [path for path in files if ROOT / "src" in path.parents]
    yield from (partial(forbidden_includes, path) for path in sources)
    yield from (partial(crowding, folder) for folder in sorted({path.parent for path in sources}))
    # A whole run takes what the build compiles, which includes all else.
    compiled = compiled_files(build)
    for path in [path for path in files if path in compiled or path.suffix == ".hpp"] if named else sorted(compiled):
        yield partial(run, "clang-tidy", "--quiet", "-p", build, "--extra-arg=-Wno-unknown-warning-option", path)


def python_checks(files: list[Path]) -> Iterator[Check]:
    if files:
        yield partial(run, "flake8", *files)
    # Scripts import their neighbours, so each folder is a program of its own.
    for folder in sorted({path.parent for path in files}):
        strictness = [] if ROOT / "tests" in (folder, *folder.parents) else ["--strict"]
        scripts = [path for path in files if path.parent == folder]
        yield partial(run, "mypy", f"--cache-dir={os.devnull}", *strictness, *scripts)


def perform(check: Check) -> str:
    return check()


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    for path in args.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")

    files = [path.resolve() for path in args.files] or project_files()
    python = [path for path in files if path.suffix == ".py"]
    cpp = [path for path in files if path.suffix in (".c", ".h", ".cpp", ".hpp")]
    checks = [*python_checks(python), *cpp_checks(cpp, args.build, named=bool(args.files))]
    failures = 0
    with ThreadPool() as pool:
        for complaint in pool.imap(perform, checks):
            if complaint:
                print(complaint, flush=True)
                failures += 1
    print(f"lint: {failures} of {len(checks)} checks failed on {len(python) + len(cpp)} files")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
