"""The web layer: routers, middleware and view models."""
