"""Reading cards, hands, deals and plays in all the ways that players write them."""
