"""Tables of Spanish Monte."""
