"""Lists the public API of each language. Each module's `lines` gives a line for each name."""
