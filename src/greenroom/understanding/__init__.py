"""From text to acts."""

from greenroom.understanding.examples import UNKNOWN
from greenroom.understanding.understander import Interpretation, Understander

__all__ = ["UNKNOWN", "Interpretation", "Understander"]
