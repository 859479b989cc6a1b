"""How well the bots play, and how honest and quick the judgement from one seat is."""
