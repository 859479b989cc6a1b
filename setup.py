"""Builds the Cython engine and the catalogues. The metadata is in pyproject.toml.

CALABRESELLA_CHECKED=1 builds it with bounds checks, AddressSanitizer and UBSan.
"""

import os
import sys
import sysconfig
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

FOLDERS = ["src_cy", "src_cy/player", "src_cy/puzzles"]
CHECKED = os.environ.get("CALABRESELLA_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
FAST = ["-O3", "-g0", "-Wno-maybe-uninitialized"]
# Inlining gives each turn of a trick its own copy of the search loop.
INLINE = ["-DCYTHON_INLINE=inline __attribute__((always_inline))"]
if CHECKED or sys.platform == "win32":
    INLINE = []


def engine(source: str, *flags: str) -> Extension:
    usual = (
        [] if sys.platform == "win32" else ["-O1", "-fno-wrapv", *SANITIZERS] if CHECKED else FAST
    )
    return Extension(
        f"calabresella.engine.{Path(source).name}",
        [f"src_cy/{source}.pyx"],
        include_dirs=FOLDERS,
        depends=[str(path) for path in Path("src_cy").rglob("*.*")],
        extra_compile_args=[*usual, *flags],
        extra_link_args=SANITIZERS if CHECKED else [],
    )


engines = [engine("_search", *INLINE), engine("player/_player"), engine("puzzles/_puzzles")]
if sysconfig.get_platform() == "win-amd64":
    engines.append(engine("_search_avx2", "/arch:AVX2"))
elif sysconfig.get_platform().endswith("x86_64"):
    engines.append(engine("_search_avx2", *INLINE, "-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"))

for source in Path("solver").rglob("*.po"):
    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(text))

setup(
    package_dir={"": "solver", "calabresella.books": "puzzles"},
    packages=[*find_packages("solver"), "calabresella.books"],
    package_data={
        "": [
            "py.typed",
            "locale/*/*/*.mo",
            "*.pyi",
            "fitted/*",
            "*.jsonl",
            "templates/*",
            "static/*",
            "vendor/*",
        ]
    },
    include_package_data=False,
    ext_modules=cythonize(
        engines,
        build_dir="build/checked" if CHECKED else "build",
        include_path=FOLDERS,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
