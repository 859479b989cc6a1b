"""Teaching puzzles."""
