"""The deal explorer, served to this computer only."""
