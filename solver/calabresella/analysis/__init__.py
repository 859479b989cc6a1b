"""What players ask of a deal, answered by the engine."""
