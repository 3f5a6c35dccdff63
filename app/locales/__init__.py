"""One catalogue a language. English is the source of the others."""
