"""The quality pages."""

from greenroom.web.quality.pages import router

__all__ = ["router"]
