"""Time limits for analyses that search several exchanges."""

import math
import time
from dataclasses import dataclass, field

CHIAMO_SECONDS = 60.0
"""The commands' limit where chiamo, with its 700,000 choices, is searched."""

_LEAST_SECONDS = 0.001


@dataclass(frozen=True, slots=True)
class Allowance:
    """`seconds` from now, or no limit, to be shared among searches."""

    seconds: float | None
    began: float = field(default_factory=time.monotonic)

    def part(self, share: float) -> float | None:
        """That share of what remains, so that time saved passes to the later searches."""
        if self.seconds is None:
            return None
        left = self.seconds - (time.monotonic() - self.began)
        return max(left * share, _LEAST_SECONDS)


def usual_seconds(seconds: float | None, *, chiamo: bool) -> float | None:
    """The limit that a command uses when it is given `seconds`, which may be infinite."""
    if seconds is None:
        return CHIAMO_SECONDS if chiamo else None
    return None if math.isinf(seconds) else seconds
