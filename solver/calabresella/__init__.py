"""An exact solver and puzzle tool for Calabresella."""
