"""Explaining why one card is right and another is wrong. "We" are the side that is to play.

`case` compares the two cards. `following`, `squeeze`, `planning` and `keeping` each test for some
ideas and word them, and `play` tells the first that holds. `telling` reads a stored explanation.
"""
