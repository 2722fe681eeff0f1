"""A model's report: one HTML file that needs nothing else, which the page and the command both write."""

from adaboost_lab.report.document import report_pieces
from adaboost_lab.report.subject import Origin

__all__ = ["Origin", "report_pieces"]
