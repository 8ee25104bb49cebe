"""Pictures of a character and of its charts, as SVG text."""

from greenroom.checking.pictures.characters import draw_character
from greenroom.checking.pictures.charts import choose_charts, draw_chart

__all__ = ["choose_charts", "draw_character", "draw_chart"]
