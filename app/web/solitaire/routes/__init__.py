"""The routes under /{game}."""
