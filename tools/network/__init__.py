"""Trains the network that plays from one seat. docs/hidden.md says how it learns."""
