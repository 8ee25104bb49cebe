"""State charts, the information state and the pure step."""

from greenroom.manager.machine import Manager
from greenroom.manager.state import InformationState
from greenroom.manager.stepping import step

__all__ = ["InformationState", "Manager", "step"]
