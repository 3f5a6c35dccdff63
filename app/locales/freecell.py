"""The English of FreeCell's hints and reviews."""

from app.locales.messages import Texts

FREECELL: Texts = {}
