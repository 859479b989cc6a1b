"""Running the real command in a process of its own: on pipes, or on a terminal."""

import os
import subprocess
import sys

import pexpect

PROGRAM = [sys.executable, "-m", "calabresella"]


def piped(*args, env=None, **options):
    """The finished process, with its output as text."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": ""} | options
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
    command = [*PROGRAM, *map(str, args)]
    return subprocess.run(command, env=environment, encoding="utf-8", timeout=120, **options)


def on_terminal(*args, env=None, columns=80):
    """The running process, to be talked to with pexpect."""
    settings = {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", "COLUMNS": str(columns)}
    child = pexpect.spawn(
        PROGRAM[0],
        [*PROGRAM[1:], *map(str, args)],
        env=os.environ | settings | (env or {}),
        encoding="utf-8",
        dimensions=(50, columns),
        timeout=60,
    )
    child.delaybeforesend = None
    return child


def status_of(child):
    child.expect(pexpect.EOF)
    return child.wait()
