"""Each module here is one command, which parses its options, calls the library and prints."""
