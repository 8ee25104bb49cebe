"""What a trainee found and missed, worked out from the character's file and the logged acts."""

from greenroom.debrief.findings import Debrief
from greenroom.debrief.review import Exchange, Reviewer

__all__ = ["Debrief", "Exchange", "Reviewer"]
