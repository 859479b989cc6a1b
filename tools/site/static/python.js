// Starts Python with the package in it, in a browser's worker or under Node.

import { loadPyodide } from "./pyodide/pyodide.js";
import createPyodideModule from "./pyodide/pyodide.asm.js";

// The archive is the site's own, and checking each of its paths would take longer than unpacking.
const UNPACK = `
import os, sys, tarfile
with tarfile.open("/python.tar.xz", "r|xz") as archive:
    archive.extractall("/app", filter="fully_trusted")
os.remove("/python.tar.xz")
sys.path.insert(0, "/app")
`;

/** `archive` is the bytes of python.tar.xz, or a promise of them. */
export async function startPython(archive) {
  const [pyodide, bytes] = await Promise.all([loadPyodide({ createPyodideModule }), archive]);
  pyodide.FS.writeFile("/python.tar.xz", new Uint8Array(bytes));
  pyodide.runPython(UNPACK);
  return pyodide;
}
