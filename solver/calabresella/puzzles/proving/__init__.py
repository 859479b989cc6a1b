"""Solving a puzzle's position: its right cards, its lines of play and its claims."""
