"""Algorithms: functions of data, frozen settings, a seed and a progress callback."""
