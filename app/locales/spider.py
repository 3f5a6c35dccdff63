"""The English of Spider's hints and reviews."""

from app.locales.messages import Texts

SPIDER: Texts = {}
