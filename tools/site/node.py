"""Running Python on the built site's own runtime and engine, under Node."""

import subprocess
from pathlib import Path

from tools.site import toolchain

_RUNNER = """
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
const folder = process.argv[1];
const { startPython } = await import(`${folder}/python.js`);
const pyodide = await startPython(readFileSync(`${folder}/python.tar.xz`));
pyodide.runPython(await text(process.stdin));
"""


def output_of(program: str, site: Path) -> str:
    node = toolchain.emscripten() / "bin" / "node"
    folder = next(site.glob("*/python.tar.xz")).parent
    command: list[Path | str] = [node, "--input-type=module", "--eval", _RUNNER, folder]
    return subprocess.check_output(command, input=program, encoding="utf-8")
