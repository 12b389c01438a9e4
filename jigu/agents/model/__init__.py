"""Talking to a model: where it is, one request, a turn's limits, and the loop that every agent shares."""
