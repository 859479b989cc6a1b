"""The best exchange, by branch and bound. A *choice* is one call, give and discard."""
