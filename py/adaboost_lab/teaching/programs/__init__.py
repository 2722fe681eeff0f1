"""Run a student's own AdaBoost, and find where it first goes wrong. Start with `checking.py`, then `judge.py`."""
