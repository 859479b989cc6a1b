"""calabresella puzzle"""

import click

from calabresella.cli.program import LazyGroup
from calabresella.text import msg

_MODULES = {
    "learn": "learn",
    **dict.fromkeys(["train", "stats"], "trainer"),
    **dict.fromkeys(["list", "solve"], "puzzle_files"),
    **dict.fromkeys(["generate", "make"], "making"),
    **dict.fromkeys(["check", "export"], "puzzle_files"),
}


@click.command(
    "puzzle",
    cls=LazyGroup,
    paths={name: f"{__name__}.{module}:{name}_command" for name, module in _MODULES.items()},
    summary=msg("Train on puzzles, make them, and prove them."),
    about=[
        msg(
            "Puzzles in which one idea makes the game, or breaks it. The solver proves each of "
            "them."
        ),
        msg(
            "Wherever a command takes a FILE of puzzles, britannica, foster and terziglio name the "
            "shipped books. Add -safety or -seat for the books of those kinds."
        ),
    ],
    examples=[
        "calabresella puzzle learn",
        "calabresella puzzle train",
        "calabresella puzzle generate --count 10 --theme duck --out ducks.jsonl",
    ],
)
def command() -> None:
    pass
