"""Files that users keep: deals, house rules and settings."""
