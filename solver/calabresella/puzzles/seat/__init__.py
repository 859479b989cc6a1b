"""Puzzles that show only what one player has seen, and whose answers are estimates."""
