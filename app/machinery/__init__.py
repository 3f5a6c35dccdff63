"""What the use cases run on: the search processes, ready deals, rate limits, live tables."""
