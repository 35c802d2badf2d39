"""Dates, times, durations and intervals."""
