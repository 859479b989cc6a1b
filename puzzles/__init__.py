"""The shipped puzzle books."""
