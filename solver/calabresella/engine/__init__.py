"""The compiled search, behind the game's own types. Other packages import this module alone.

Its names are in __init__.pyi. Each is imported on first use, so that a plain solve starts quickly.
"""

import lazy_loader  # type: ignore[import-untyped]

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
