"""Where `calabresella` and `python -m calabresella` start."""

import sys


def run() -> None:
    """Run the command line. It is imported here so that Ctrl-C is caught while it loads, too."""
    try:
        from calabresella.cli import main

        main(prog_name="calabresella")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # Once Ctrl-C has passed through an exec(), as in making a dataclass, `python -m` ends by
        # the signal and not with our status. Another exec() makes it forget.
        exec("")


if __name__ == "__main__":
    run()
