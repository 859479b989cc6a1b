"""What is wise with one's own twelve cards, found by sampling the others."""

from calabresella.bot.advice.adviser import advise
from calabresella.bot.advice.budget import DEFAULT_SECONDS
from calabresella.bot.advice.estimates import Advice, Estimate
from calabresella.bot.advice.plan import Plan

__all__ = ["DEFAULT_SECONDS", "Advice", "Estimate", "Plan", "advise"]
