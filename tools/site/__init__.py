"""Builds the static site: the pages of `serve`, with the engine in WebAssembly."""
