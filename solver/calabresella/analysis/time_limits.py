"""Time limits for analyses that search several exchanges."""

import math
import time
from dataclasses import dataclass, field

CHIAMO_SECONDS = 60.0
"""The default time limit of a command that searches the 700,000 exchanges of a chiamo."""

_LEAST_SECONDS = 0.001


@dataclass(frozen=True, slots=True)
class TimeBudget:
    """A time limit of `seconds` from now (None for no limit) that several searches share."""

    seconds: float | None
    began: float = field(default_factory=time.monotonic)

    def part(self, share: float) -> float | None:
        """Return `share` of the seconds left, so that time saved passes to later searches."""
        if self.seconds is None:
            return None
        left = self.seconds - (time.monotonic() - self.began)
        return max(left * share, _LEAST_SECONDS)


def usual_seconds(seconds: float | None, *, chiamo: bool) -> float | None:
    """Return a command's time limit: its default if `seconds` is None, and none if infinite."""
    if seconds is None:
        return CHIAMO_SECONDS if chiamo else None
    return None if math.isinf(seconds) else seconds
