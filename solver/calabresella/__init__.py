"""An exact solver and puzzle tool for Calabresella (Terziglio).

The names in __init__.pyi are the public API. Each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
