"""Characters that choose their replies from transcripts.

selector = train(corpus, role="doctor")
TrainedCharacter(selector).start().say("My knee hurts.")
save(selector, "doctor")
load("doctor").selector.score([Turn("patient", "It hurts.")], ["Where?", "Goodbye."])
"""

from greenroom.selection.character import TrainedCharacter
from greenroom.selection.concepts import read_concepts, suggest_concepts
from greenroom.selection.models import MODELS, Model, Setting, check_settings
from greenroom.selection.preparation import prepare
from greenroom.selection.selector import Progress, Selector
from greenroom.selection.storage import load, save
from greenroom.selection.training import train

__all__ = [
    "MODELS",
    "Model",
    "Progress",
    "Selector",
    "Setting",
    "TrainedCharacter",
    "check_settings",
    "load",
    "prepare",
    "read_concepts",
    "save",
    "suggest_concepts",
    "train",
]
