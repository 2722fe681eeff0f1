"""Exact, readable AdaBoost in numpy."""
