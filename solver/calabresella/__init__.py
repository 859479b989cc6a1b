"""An exact solver and puzzle tool for Calabresella (Terziglio).

The names in __init__.pyi are the public API. Each is imported when it is first used.
"""

# Nothing slow is imported here, because the program cannot catch Ctrl-C until this file has run.
from calabresella.drawn import Drawn as _Drawn


def __getattr__(name: str) -> object:
    from calabresella.public import NAMES, load

    globals()[name] = NAMES if name == "__all__" else load(name)
    return globals()[name]


def __dir__() -> list[str]:
    from calabresella.public import NAMES

    return NAMES


def _drawing(thing: _Drawn) -> str:
    from calabresella.web.pages.notebook import drawing

    return drawing(thing)


_Drawn._repr_html_ = _drawing
