"""Builds the programs that are measured, and runs them."""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path

JOLT_PACKAGE = "jolt-physics=5.5.0"
CPU_INFO = Path("/proc/cpuinfo")

# What a program measured, by name.
Figures = dict[str, float]


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        sys.exit(f"bench: {' '.join(map(str, command))} failed\n{result.stdout}{result.stderr}".strip())
    return result.stdout


def figures_of(*command: str | Path) -> Figures:
    """The numbers in the lines of JSON that a program prints."""
    lines = [json.loads(line) for line in output_of(*command).splitlines() if line.startswith("{")]
    return {name: value for line in lines for name, value in line.items() if not isinstance(value, str)}


def benchmark_times(program: Path) -> Figures:
    """The nanoseconds of each benchmark in a Google Benchmark program."""
    report = json.loads(output_of(program, "--benchmark_format=json", "--benchmark_min_time=0.1"))
    return {benchmark["name"]: benchmark["cpu_time"] for benchmark in report["benchmarks"]}


def cpu_info(field: str) -> str:
    lines = CPU_INFO.read_text().splitlines() if CPU_INFO.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith(field)), "")


def processor() -> str:
    return cpu_info("model name") or platform.machine()


def fetch_jolt(build: Path) -> str:
    """Puts Jolt where bench/CMakeLists.txt looks for it. Returns why that cannot be done, or nothing."""
    prefix = build / "jolt"
    if "avx2" not in cpu_info("flags").split():
        return "its package needs Linux on x86-64 with AVX2"
    if (prefix / "lib" / "libJolt.so").exists():
        return ""
    if not shutil.which("micromamba"):
        return "it comes from conda-forge, and micromamba is not on the PATH"
    create = ["micromamba", "create", "-q", "-y", "-p", str(prefix), "--override-channels", "-c", "conda-forge"]
    if subprocess.run([*create, JOLT_PACKAGE], stdout=sys.stderr).returncode != 0:
        return f"micromamba could not install {JOLT_PACKAGE}"
    return ""


def find_box2d(build: Path) -> str:
    """Returns why bench/CMakeLists.txt cannot use Box2D, or nothing."""
    output_of("cmake", build)
    missing = "box2d_DIR-NOTFOUND" in (build / "CMakeCache.txt").read_text()
    return "version 2.4 is not installed (libbox2d-dev in Debian)" if missing else ""


def compile_all(build: Path) -> None:
    output_of("cmake", build)
    output_of("cmake", "--build", build, "--target", "sidle_bench")
