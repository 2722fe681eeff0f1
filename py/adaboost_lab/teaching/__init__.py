"""The classroom: notations, exact fractions, worked steps, the answer checker and lessons."""
