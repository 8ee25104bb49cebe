"""From text to acts."""

from greenroom.understanding.understander import UNKNOWN, Interpretation, Understander

__all__ = ["UNKNOWN", "Interpretation", "Understander"]
