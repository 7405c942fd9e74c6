"""Builds the game in game/ outside the checkout, as a user of sidle would."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

# The wall begins at 4.5. The capsule has a radius of 0.35 and a skin of 0.01; the box is 1 wide.
WALKED = "stopped at 4.14 and 4.00\n"
SLID = "slid to 4.00\n"
LOADED = "the floor is 3.00 below\n"


class Failed(AssertionError):
    pass


def run(*command, cwd=None, env=None):
    """What the command prints. If it fails, the exception says all of that."""
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True,
                            errors="replace")
    if result.returncode != 0:
        raise Failed(f"{shlex.join(words)} ended with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def configure(source, folder, settings, env=None):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *(f"-D{key}={value}" for key, value in settings.items()),
        env=env)


def build(folder, env=None):
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count())
    run("cmake", "--build", folder, "--parallel", jobs, env=env)


def install(folder, prefix):
    """Installs elsewhere first, so that nothing works only by a path that was fixed then."""
    first = prefix.with_name("before-the-move")
    run("cmake", "--install", folder, "--prefix", first)
    shutil.rmtree(prefix, ignore_errors=True)
    first.rename(prefix)


def publish(repository):
    """Commits the checkout as it is now to a repository of its own. Returns the settings that fetch it from there."""
    run("git", "init", "--quiet", "--bare", repository)
    git = ["git", "--git-dir", repository, "--work-tree", ROOT, "-c", "user.name=test", "-c", "user.email=test@invalid"]
    run(*git, "add", "--all", cwd=ROOT)
    commit = run(*git, "commit-tree", "--no-gpg-sign", "-m", "sidle", run(*git, "write-tree").strip()).strip()
    run(*git, "update-ref", "HEAD", commit)
    return {"FROM_GIT": repository.as_uri(), "FROM_GIT_TAG": commit}


class Game:
    def __init__(self, folder, name="game"):
        self.source = folder / name
        self.build = folder / f"{name}-build"
        shutil.copytree(HERE / name, self.source, dirs_exist_ok=True)

    def configure(self, settings, env=None):
        configure(self.source, self.build, settings, env)

    def expect(self, output, *command, env=None):
        printed = run(*command, cwd=self.source, env=env)
        if printed != output:
            raise Failed(f"{command[-1]} printed {printed!r}, not {output!r}")

    def play_with_pkg_config(self, prefix, package, source, output):
        """Returns the flags that pkg-config gave."""
        pkgconfig = next(prefix.rglob("sidle.pc")).parent
        flags = run("pkg-config", "--cflags", "--libs", package, env={"PKG_CONFIG_PATH": str(pkgconfig)})
        compiler = [os.environ.get("CC", "cc"), "-std=c99"] if source.endswith(".c") else \
            [os.environ.get("CXX", "c++"), "-std=c++20"]
        program = self.source / "by-hand"
        run(*compiler, "-O1", "-Wall", "-Wextra", "-Wconversion", "-Werror", source, "-o", program,
            *shlex.split(flags), cwd=self.source)
        self.expect(output, program, env={"LD_LIBRARY_PATH": str(pkgconfig.parent)})
        return flags


def play_c_game(folder, prefix):
    game = Game(folder, "c_game")
    game.configure({"CMAKE_PREFIX_PATH": prefix})
    build(game.build)
    game.expect(SLID, game.build / "c_game")
    game.play_with_pkg_config(prefix, "sidle", "game.c", SLID)
