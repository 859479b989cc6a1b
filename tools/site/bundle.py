"""The Python that the site runs. All of it is compiled here, which would take a phone seconds."""

import re
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.site import engine, toolchain

_NOT_REACHED = shutil.ignore_patterns(
    "__pycache__", "cli", "terminal", "make_*.py", "*.so", "*.pyd", "*.c", "*.po"
)
# The large parts of the standard library that no page reaches. Bytecode is bulkier than source,
# and leaving these out pays for it.
_UNUSED = re.compile(
    r"""(
        _pydatetime | _pydecimal | _pyio | _pyrepl | argparse | bdb | configparser | doctest | email
        | ftplib | http | imaplib | importlib/metadata | mailbox | multiprocessing | optparse | pdb
        | pickletools | plistlib | pydoc | smtplib | unittest | urllib/request | wsgiref | xmlrpc
        | cProfile | dbm | fileinput | modulefinder | poplib | profile | pstats | pyclbr | shelve
        | socketserver | symtable | tabnanny | timeit | trace | wave | zipapp
        | xml/dom | xml/sax | encodings/(cp(?!437|1252)\d+ | (big5|euc|iso|koi|mac|shift)\w*)
    )[./]""",
    re.VERBOSE,
)


def write_package(archive: Path) -> None:
    """The package, its books, the engine and the libraries. One stream is half a zip's size."""
    with TemporaryDirectory() as scratch, tarfile.open(archive, "w:xz") as packed:
        folder = Path(scratch)
        package = folder / "calabresella"
        no_records = shutil.ignore_patterns("*.dist-info")
        shutil.copytree(toolchain.libraries(), folder, ignore=no_records, dirs_exist_ok=True)
        shutil.copytree(toolchain.ROOT / "solver" / "calabresella", package, ignore=_NOT_REACHED)
        shutil.copytree(toolchain.ROOT / "puzzles", package / "books", ignore=_NOT_REACHED)
        for module in engine.compiled():
            shutil.copy(module, package / "engine")
        for name, path in _compiled(folder):
            entry = tarfile.TarInfo(name)
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                packed.addfile(entry, content)


def write_standard_library(archive: Path) -> None:
    with TemporaryDirectory() as scratch, ZipFile(archive, "w") as packed:
        with ZipFile(toolchain.pyodide() / archive.name) as whole:
            whole.extractall(scratch, [one for one in whole.namelist() if not _UNUSED.match(one)])
        for name, path in _compiled(Path(scratch)):
            packed.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED, 9)


def _compiled(folder: Path) -> Iterator[tuple[str, Path]]:
    """The files by name, with bytecode in place of source. The same files give the same bytes."""
    flags = ("-qb", "--invalidation-mode", "unchecked-hash", "-o", 2, "-s", folder)
    toolchain.run_tool("python", "-m", "compileall", *flags, folder)
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix != ".py":
            yield path.relative_to(folder).as_posix(), path
