# forwarder
# ruff: noqa
from calabresella.views.hidden import bid_blocks, card_in_words, conclusions, error_in_words, exchange_in_hindsight, hidden_blocks, hint_in_words, judged_exchange, own_blocks, remarkable

__all__ = ["bid_blocks", "card_in_words", "conclusions", "error_in_words", "exchange_in_hindsight", "hidden_blocks", "hint_in_words", "judged_exchange", "own_blocks", "remarkable"]
