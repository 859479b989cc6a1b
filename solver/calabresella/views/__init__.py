"""Results as the terminal, JSON, CSV and HTML show them."""
