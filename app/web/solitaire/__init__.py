"""The solitaires on the web: view models, their words, and routes."""
