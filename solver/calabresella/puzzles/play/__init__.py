"""Play puzzles: finding, grading and checking them."""
