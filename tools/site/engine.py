"""The Cython engine as WebAssembly modules for Pyodide."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tools.site import toolchain

SOURCES = toolchain.ROOT / "src_cy"
_FOLDER = toolchain.ROOT / "build" / "wasm"
_EXTENSIONS = [
    SOURCES / name for name in ("_search.pyx", "player/_player.pyx", "puzzles/_puzzles.pyx")
]
_SUFFIX = f".cpython-{toolchain.PYTHON.replace('.', '')}-wasm32-emscripten.so"
# These and the inlining are those of setup.py.
_DIRECTIVES = "language_level=3,boundscheck=False,wraparound=False,cdivision=True,auto_pickle=False"
_INLINE = "-DCYTHON_INLINE=inline __attribute__((always_inline))"

_TESTED_MISMATCH = ("4.0.9", "5.0.3")
"""The engine's Emscripten and Pyodide's. No matching pair can be installed: see docs/site.md."""
# The loader supplies memory. Each function and variable must be the engine's own or Pyodide's.
_LIST_MISSING = """
const read = (file) => new WebAssembly.Module(require("node:fs").readFileSync(file));
const [engine, runtime] = process.argv.slice(1).map(read);
const exported = [engine, runtime].flatMap(WebAssembly.Module.exports);
const offered = new Set(exported.map(({ name }) => name));
for (const { module, name, kind } of WebAssembly.Module.imports(engine))
  if ((kind === "function" || module.startsWith("GOT.")) && !offered.has(name)) console.log(name);
"""


def check_fit() -> None:
    """End the build unless the engine fits Pyodide, which promises nothing across Emscriptens."""
    runtime = toolchain.pyodide()
    platform = json.loads((runtime / "pyodide-lock.json").read_text("utf-8"))["info"]["platform"]
    ours, theirs = toolchain.EMSCRIPTEN, platform.removeprefix("emscripten_").replace("_", ".")
    if ours != theirs and (ours, theirs) != _TESTED_MISMATCH:
        sys.exit(f"Pyodide is built with Emscripten {theirs}, but the engine with {ours}.")
    for module in compiled():
        if missing := missing_symbols(module, runtime / "pyodide.asm.wasm"):
            sys.exit(f"The engine needs what Pyodide does not have: {', '.join(missing)}.")


def missing_symbols(module: Path, runtime: Path) -> list[str]:
    """What `module` imports and `runtime` lacks. Such a function fails only when called."""
    node = toolchain.emscripten() / "bin" / "node"
    return subprocess.check_output(
        [node, "--eval", _LIST_MISSING, module, runtime], text=True
    ).split()


def compiled() -> list[Path]:
    """The modules, which are compiled again only if a source has changed."""
    return [_compiled(extension) for extension in _EXTENSIONS]


def _compiled(extension: Path) -> Path:
    name = extension.stem
    module = _FOLDER / f"{name}{_SUFFIX}"
    changed = max(path.stat().st_mtime for path in [*SOURCES.rglob("*.*"), Path(__file__)])
    if module.exists() and module.stat().st_mtime > changed:
        return module
    _FOLDER.mkdir(parents=True, exist_ok=True)
    folders = [f"-I{folder}" for folder in (SOURCES, SOURCES / "player", extension.parent)]
    source, code = _FOLDER / f"{name}.c", _FOLDER / f"{name}.o"
    cython = [sys.executable, "-m", "cython", "--module-name", f"calabresella.engine.{name}"]
    toolchain.run(*cython, "-X", _DIRECTIVES, *folders, extension, "-o", source)
    flags = ["-O2", "-DNDEBUG", "-msimd128", "-fPIC", *([_INLINE] if name == "_search" else [])]
    toolchain.run_tool("emcc", "-c", *flags, f"-I{_headers()}", *folders, source, "-o", code)
    # Linking with -O2 needs a newer binaryen than conda-forge pairs with this compiler.
    link = ["-O1", "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{name}"]
    toolchain.run_tool("emcc", *link, code, "-o", module)
    return module


def _headers() -> Path:
    """Pyodide's package has no headers, so a 64-bit Python's are restated for 32 bits."""
    headers = _FOLDER / "include"
    native = toolchain.emscripten() / "include" / f"python{toolchain.PYTHON}"
    shutil.copytree(native, headers, dirs_exist_ok=True)
    config = (headers / "pyconfig.h").read_text()
    words = "(?:SIZEOF|ALIGNOF)_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)"
    config = re.sub(rf"^(#define {words}) 8$", r"\1 4", config, flags=re.M)
    config = re.sub(r"#define HAVE_GCC_(ASM_FOR_X64|ASM_FOR_X87|UINT128_T) .*", "", config)
    (headers / "pyconfig.h").write_text(config)
    return headers
