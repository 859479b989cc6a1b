"""The mark of things that a notebook draws."""


class Drawn:
    """Jupyter draws it as the card table. The package's `__init__` supplies the drawing."""

    __slots__ = ()
