"""One module for each `monte` command."""
