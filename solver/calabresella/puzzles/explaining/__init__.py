"""Explaining why the right move works and the tempting one fails, by comparing two lines of play.

The main line follows the right move, and the refutation follows the tempting one. "We" are the
learner's side. An explanation is made in this order, and `explanation` is the way in:

- `comparison` finds the points and tricks that change sides between the two lines.
- `counting`, `drawbacks` and `purposes` find what is needed, and the reason against and for a card.
- `promises` proves what happens against every reply, and `examples` retells a line in a few steps.
- `alternatives` answers "why not this other card?".
- `card` or `exchange` puts these facts in order, and `writer` words them from `sentences`.
"""
