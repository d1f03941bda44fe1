"""Patterns: functions from a span of time to the events in it."""
