"""The Python that the site runs. All of it is compiled here, which would take a phone seconds."""

import lzma
import re
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.site import engine, toolchain

_BOOKS = toolchain.ROOT / "puzzles"
_NOT_REACHED = shutil.ignore_patterns(
    "__pycache__", "books", "cli", "terminal", "make_*.py", "*.so", "*.pyd", "*.c", "*.po"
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
        | _\w+_support | asyncio/(windows_\w+|proactor_events) | compileall | ctypes/macholib
        | concurrent/(futures/process|interpreters) | html/parser | logging/(config|handlers)
        | xml/dom | xml/sax | encodings/(cp(?!437|1252)\d+ | (big5|euc|iso|koi|mac|shift)\w*)
    )[./]""",
    re.VERBOSE,
)


def write_package(archive: Path) -> None:
    """The package, the engine and the libraries. One stream is half a zip's size."""
    with TemporaryDirectory() as scratch, tarfile.open(archive, "w:xz") as packed:
        folder = Path(scratch)
        package = folder / "calabresella"
        # charset-normalizer's compiled modules only make its plain Python faster.
        needless = shutil.ignore_patterns("*.dist-info", "[cm]d.*.so")
        shutil.copytree(toolchain.libraries(), folder, ignore=needless, dirs_exist_ok=True)
        shutil.copytree(toolchain.ROOT / "solver" / "calabresella", package, ignore=_NOT_REACHED)
        (package / "books").mkdir()
        shutil.copy(_BOOKS / "__init__.py", package / "books")
        for book in _books():
            (package / "books" / book.name).touch()
        for module in engine.compiled():
            shutil.copy(module, package / "engine")
        for name, path in _compiled(folder):
            entry = tarfile.TarInfo(name)
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                packed.addfile(entry, content)


def write_books(folder: Path) -> None:
    """Each book is a file of its own, which the site downloads when it is first needed."""
    folder.mkdir()
    for book in _books():
        (folder / f"{book.name}.xz").write_bytes(lzma.compress(book.read_bytes()))


def _books() -> list[Path]:
    return [path for path in _BOOKS.iterdir() if path.is_file() and path.suffix != ".py"]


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
