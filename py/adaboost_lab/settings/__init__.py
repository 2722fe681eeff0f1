"""What the user can set, each thing declared once for the page's controls, links and the command's flags."""

from adaboost_lab.settings.settings import Settings

__all__ = ["Settings"]
