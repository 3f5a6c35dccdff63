"""Choosing a language, and putting things into its words."""
