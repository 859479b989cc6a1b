"""What maintainers run: the site, the translations, the fitted weights and the books."""
