"""Builds sidle with other compilers and for other platforms, and checks the recorded hashes on each.

Each entry also takes sidle into a game in one of the ways of docs/install.md, so that no build is made twice.
"""

import argparse
import contextlib
import os
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from games import LOADED, ROOT, WALKED, Failed, Game, build, configure, install, play_c_game, publish, run

BITS = ROOT / "tests" / "bits"
LOOSE = "-ffast-math -march=native"
SHUFFLING_LIBCXX = "-stdlib=libc++ -D_LIBCPP_DEBUG_RANDOMIZE_UNSPECIFIED_STABILITY"


@dataclass
class Entry:
    about: str
    way: str  # "folder", "git" or "package"
    settings: dict
    sets: tuple = ("scalar",)  # the vector instructions that must have been played; any processor has these
    packages: tuple = ()  # Debian's, beyond those of ./dev build
    runner: tuple = ()
    suffix: str = ""
    env: dict = field(default_factory=dict)


def cross(**settings):
    return {"CMAKE_BUILD_TYPE": "Release", "CMAKE_CXX_FLAGS_RELEASE": "-O2 -DNDEBUG", "BITS_FLAGS": "-O0",
            "SIDLE_HIGHWAY_HEADERS": "/usr/include"} | settings


# An unoptimised library calls every inline function by name, so this is where a game's loose copy could take over.
def unoptimised(compiler, game_flags, **settings):
    return {"CMAKE_CXX_COMPILER": compiler, "CMAKE_BUILD_TYPE": "Debug", "CMAKE_CXX_FLAGS_DEBUG": "-O0",
            "BITS_FLAGS": game_flags.replace(" ", ";")} | settings


ENTRIES = {
    "gcc-debug": Entry("GCC -O0 under a -ffast-math game; shared, installed", "package",
                       unoptimised("g++", f"-O1 -fno-inline {LOOSE}", BUILD_SHARED_LIBS="ON", SIDLE_LEVELS="ON")),
    # The loaders' libraries are built for the other standard library.
    "clang-debug": Entry("Clang -O0 with a libc++ that shuffles ties, under a -ffast-math game; add_subdirectory",
                         "folder", unoptimised("clang++", LOOSE, CMAKE_CXX_FLAGS=SHUFFLING_LIBCXX),
                         packages=("clang", "libc++-dev", "libc++abi-dev")),
    # ThreadSanitizer cannot start where addresses are as random as newer kernels make them.
    "clang-tsan": Entry("Clang -O2 with ThreadSanitizer, and -ffast-math for the whole build; FetchContent", "git",
                        {"CMAKE_CXX_COMPILER": "clang++", "CMAKE_CXX_FLAGS": f"-O2 -fsanitize=thread {LOOSE}",
                         "SIDLE_LEVELS": "ON", "BITS_FLAGS": "-O0"},
                        packages=("clang", "libclang-rt-dev"), runner=("setarch", "--addr-no-randomize"),
                        env={"TSAN_OPTIONS": "halt_on_error=1"}),
    "arm": Entry("64-bit ARM with NEON, and -ffast-math -fno-rtti for the whole build; in qemu", "folder",
                 cross(CMAKE_SYSTEM_NAME="Linux", CMAKE_SYSTEM_PROCESSOR="aarch64",
                       CMAKE_CXX_COMPILER="aarch64-linux-gnu-g++", CMAKE_CXX_FLAGS="-ffast-math -fno-rtti",
                       CMAKE_EXE_LINKER_FLAGS="-static"),
                 sets=("scalar", "neon"), packages=("g++-aarch64-linux-gnu", "qemu-user"), runner=("qemu-aarch64",)),
    "wasm": Entry("WebAssembly with SIMD, in Node", "folder",
                  cross(CMAKE_TOOLCHAIN_FILE="/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake",
                        CMAKE_CXX_FLAGS="-msimd128",
                        CMAKE_EXE_LINKER_FLAGS="-sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH",
                        CMAKE_EXE_LINKER_FLAGS_RELEASE="-O0"),
                  sets=("scalar", "wasm"), packages=("emscripten",), runner=("node",), suffix=".js",
                  env={"NODE_PATH": "/usr/share/nodejs"}),
    # Without the overrides, a new Wine offers to download .NET and a browser.
    "windows": Entry("Windows with SSE4, by MinGW, in Wine", "folder",
                     cross(CMAKE_SYSTEM_NAME="Windows", CMAKE_CXX_COMPILER="x86_64-w64-mingw32-g++-posix",
                           CMAKE_CXX_FLAGS="-msse4.2 -maes -mpclmul", CMAKE_EXE_LINKER_FLAGS="-static"),
                     sets=("scalar", "sse4"), packages=("g++-mingw-w64-x86-64-posix", "wine", "wine64"),
                     runner=("wine",), suffix=".exe",
                     env={"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}),
}


def obtain(entry, folder):
    """The settings with which the game finds sidle."""
    if entry.way == "folder":
        return {"FROM_FOLDER": ROOT}
    if entry.way == "git":
        return publish(folder / "sidle.git")
    configure(ROOT, folder / "sidle-build", entry.settings | {"SIDLE_APPS": "OFF", "SIDLE_TESTS": "OFF"})
    build(folder / "sidle-build")
    install(folder / "sidle-build", folder / "prefix")
    return {"CMAKE_PREFIX_PATH": folder / "prefix", "COMPONENTS": "levels"}


def check(entry, folder):
    """Returns what the program of hashes printed."""
    env = entry.env | {"WINEPREFIX": str(folder / "wine")}
    game = Game(folder)
    game.configure(entry.settings | obtain(entry, folder) | {"BITS": BITS}, env)
    build(game.build, env)
    try:
        game.expect(WALKED, *entry.runner, game.build / f"game{entry.suffix}", env=env)
        report = run(*entry.runner, game.build / "bits" / f"sidle_bits{entry.suffix}", cwd=BITS, env=env)
    finally:
        if entry.runner == ("wine",):
            run("wineserver", "--wait", env=env)
    if "SIDLE_LEVELS" in entry.settings:
        game.expect(LOADED, *entry.runner, game.build / "game_with_levels")
    if entry.way == "package":
        game.play_with_pkg_config(folder / "prefix", "sidle-levels", "load.cpp", LOADED)
        play_c_game(folder, folder / "prefix")
    for name in entry.sets:
        if f"{name}: " not in report:
            raise Failed(f"{name} was not played:\n{report}")
    return report


def processor_seconds():
    times = os.times()
    return times.children_user + times.children_system


def passes(name, keep):
    print(f"{name}: {ENTRIES[name].about}", flush=True)
    start = processor_seconds()
    with contextlib.nullcontext(keep) if keep else tempfile.TemporaryDirectory(prefix="sidle-") as parent:
        try:
            report = check(ENTRIES[name], Path(parent).resolve() / name)
        except (Failed, FileNotFoundError) as failure:
            print(failure, flush=True)
            return False
    print(*(f"  {line}" for line in report.splitlines()), sep="\n")
    print(f"  {processor_seconds() - start:.0f} s of processor time", flush=True)
    return True


def main():
    listing = "\n".join(f"  {name:15}{entry.about}" for name, entry in ENTRIES.items())
    parser = argparse.ArgumentParser(prog="./dev matrix", description=__doc__, epilog=f"entries:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("entries", nargs="*", metavar="ENTRY", help="by default, all")
    parser.add_argument("--keep", metavar="FOLDER", help="build there, so that the next time builds only what changed")
    parser.add_argument("--packages", action="store_true", help="only list the Debian packages that the entries need")
    args = parser.parse_args()
    names = args.entries or list(ENTRIES)
    for name in set(names) - set(ENTRIES):
        parser.error(f"there is no entry '{name}'; choose from {', '.join(ENTRIES)}")
    if args.packages:
        print(*dict.fromkeys(package for name in names for package in ENTRIES[name].packages))
        return 0
    failures = [name for name in names if not passes(name, args.keep)]
    print(f"matrix: {len(names) - len(failures)} of {len(names)} entries passed", *(f"{n} failed" for n in failures),
          sep="; ")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
