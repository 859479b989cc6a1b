"""Analysis with all the cards known: solving, exchanges, par, reviews, dealing and batches."""
