"""Resolve the pins for every platform, with no compiler, and print the size of each download.

It fails if a package has no wheel, if the pins contradict pyproject.toml, or if one is missing.
It needs uv, in the environment of the Python that runs it.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13")
PLATFORMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_28",
}
OLDEST_MACOS = "13.0"
"""Its wheels also fit every later macOS."""
PURE_PYTHON_WITHOUT_WHEEL = "jieba,python-louvain,snownlp"
CHOSEN_BY_TORCH = ("cuda-", "nvidia-", "triton")


def resolve(platform: str, python: str) -> dict[str, int]:
    """Each package that would be installed, and the bytes to download for it."""
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "requirements.txt", "pyproject.toml"),
        *("--python-platform", platform, "--python-version", python),
        *("--only-binary", ":all:", "--no-binary", PURE_PYTHON_WITHOUT_WHEEL),
        *("--format", "pylock.toml", "--quiet"),
    ]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    for source in (["--offline"], []):  # What uv has cached mostly suffices, and is much faster.
        done = subprocess.run([*command, *source], cwd=ROOT, env=environment, capture_output=True)
        if done.returncode == 0:
            packages = tomllib.loads(done.stdout.decode())["packages"]
            return {package["name"]: size(package) for package in packages}
    sys.exit(f"{platform}, Python {python}:\n{done.stderr.decode()}")


def size(package: dict) -> int:
    files = package.get("wheels") or [package["sdist"]]
    return min(file.get("size", 0) for file in files)


def pinned(file: str) -> set[str]:
    return set(re.findall(r"^([\w-]+)==", (ROOT / file).read_text("ascii"), re.MULTILINE))


def main() -> None:
    core = pinned("requirements-core.txt")
    everything = core | pinned("requirements.txt")
    for title, platform in PLATFORMS.items():
        for python in PYTHONS:
            sizes = resolve(platform, python)
            loose = [name for name in sizes if name not in everything]
            if loose := [name for name in loose if not name.startswith(CHOSEN_BY_TORCH)]:
                sys.exit(f"{title}, Python {python}: no pin for {', '.join(loose)}")
            whole = sum(sizes.values()) / 1e6
            light = sum(sizes.get(name, 0) for name in core) / 1e6
            print(f"{title}, Python {python}: {whole:,.0f} MB, of which the core is {light:,.0f}")


if __name__ == "__main__":
    main()
