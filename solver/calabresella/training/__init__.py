"""Trying puzzles, and remembering how it went."""
