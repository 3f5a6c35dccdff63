"""TriPeaks's solver and coach."""
