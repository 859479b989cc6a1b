"""Exchange puzzles."""
