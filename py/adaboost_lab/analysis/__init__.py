"""Judging and explaining a trained model: metrics, margins, cross-validation, score curves and suspect rows."""
