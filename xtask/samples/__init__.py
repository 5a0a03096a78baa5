"""Runs the samples of the manual. docs/contributing.md says how a block is marked."""
