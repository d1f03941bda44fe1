"""Judging and scoring: pure functions of a chart and time-stamped inputs."""
