"""Routers and view models, by subject. The only layer that knows a language."""
