"""Checked puzzles and a learner's results, as data."""

from dataclasses import asdict

from calabresella.puzzles.making.compose import Checked
from calabresella.text import Voice, joined
from calabresella.training.trainer import Stats
from calabresella.views.data.common import Data


def error_data(line: int, message: str, voice: Voice) -> Data:
    return {"error": voice.say(message), "file_line": line}


def checked_data(checked: Checked, voice: Voice) -> Data:
    data = {"id": checked.puzzle and checked.puzzle.id, "proved": not checked.faults}
    if checked.faults:
        return data | error_data(checked.line, joined(checked.faults, "; "), voice)
    return data | {
        "grading_compared": not checked.is_graded_otherwise,
        "explanation_compared": not checked.is_in_other_words,
        "file_line": checked.line,
    }


def stats_data(stats: Stats) -> Data:
    return {
        "level": stats.level,
        **asdict(stats.total),
        "themes": {theme: asdict(tally) for theme, tally in stats.themes.items()},
        "levels": {level: asdict(tally) for level, tally in stats.levels.items()},
        "due": stats.due,
        "next_review": stats.next_review and stats.next_review.isoformat(),
    }
