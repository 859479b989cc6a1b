"""Estimates from one seat, with the other hands unseen."""
