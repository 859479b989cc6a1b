"""What every command shares: being loaded only when needed, and how it ends when things fail."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from calabresella.formats.text import reason
from calabresella.game import InputError, Pack
from calabresella.views.look import Look, harmless

SOME_DEALS_BAD = 1
REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

PACK_IN_USE = "calabresella.pack"
_VOID_IN_SPADES = re.compile(r"^-\s*(?=\.)")


class LazyGroup(click.Group):
    """A group that imports a command, the `command` of one of `modules`, when it is asked for."""

    def __init__(self, *args: Any, modules: Mapping[str, str], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *(name for name in self.modules if name not in self.commands)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.modules and cmd_name not in self.commands:
            self.add_command(import_module(self.modules[cmd_name]).command, cmd_name)
        return super().get_command(ctx, cmd_name)


class Program(LazyGroup):
    """The top group, which turns every expected failure into one message and a status."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click would take the deal -.2A7.KQ.J for an option. A void needs no dash.
        return super().parse_args(ctx, [_VOID_IN_SPADES.sub("", arg) for arg in args])

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _abandon_output()
            ctx.exit(PIPE_CLOSED)
        except InputError as error:
            _refuse(ctx, str(error))
        except MemoryError:
            _refuse(ctx, "there is not enough memory: ask for a smaller table with --memory.")
        except OSError as error:
            _abandon_output()
            _refuse(ctx, f"{error.filename or 'input or output failed'}: {reason(error)}.")


def print_error(message: str, pack: Pack) -> None:
    lines = "\n".join(map(harmless, message.split("\n")))
    print(f"Error: {Look.of(sys.stderr, pack).prose(lines)}", file=sys.stderr)


def _refuse(ctx: click.Context, message: str) -> None:
    print_error(message, ctx.meta.get(PACK_IN_USE, Pack.FRENCH))
    ctx.exit(REFUSED)


def _abandon_output() -> None:
    # Python flushes again as it exits, and would report the same failure in its own words.
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
