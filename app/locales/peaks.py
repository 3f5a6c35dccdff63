"""The English of Pyramid's and TriPeaks' hints and reviews."""

from app.locales.messages import Texts

PEAKS: Texts = {}
