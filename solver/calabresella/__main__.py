"""Where `calabresella` and `python -m calabresella` start."""

import gc
import sys


def run() -> None:
    """Run the command line. It is imported here so that Ctrl-C is caught while it loads, too."""
    # Loading makes many objects and no garbage, so the collector is told to run seldom.
    gc.set_threshold(100_000)
    try:
        from calabresella.cli import main

        main(prog_name="calabresella")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # Once Ctrl-C has passed through an exec(), as in making a dataclass, `python -m` ends by
        # the signal and not with our status. Another exec() makes it forget.
        exec("")
        # The system is about to take back all memory, so Python need not look for garbage first.
        gc.freeze()


if __name__ == "__main__":
    run()
