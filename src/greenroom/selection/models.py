"""The models by name, with their settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from numbers import Integral, Real
from typing import Any

from greenroom.errors import GreenroomError, closest
from greenroom.selection.selector import Selector


@dataclass(frozen=True, slots=True)
class Setting:
    """A hyper-parameter. It is a whole number if its default is one."""

    default: int | float
    low: float
    high: float
    help: str


@dataclass(frozen=True, slots=True)
class Model:
    """A way of choosing replies."""

    summary: str
    home: str
    """`module:Class`. It is imported when needed, so that the default model loads without SciPy."""
    settings: Mapping[str, Setting] = field(default_factory=dict)
    takes_concepts: bool = False

    @property
    def defaults(self) -> dict[str, int | float]:
        return {name: setting.default for name, setting in self.settings.items()}

    @property
    def selector(self) -> type[Selector]:
        module, _, name = self.home.partition(":")
        selector: type[Selector] = getattr(import_module(f"greenroom.selection.{module}"), name)
        return selector


_DEFAULT = {
    "ridge": Setting(12.0, 0.1, 1000, "How strongly the canonical correlation is regularised."),
    "epochs": Setting(8, 1, 200, "The network's passes over the training pairs."),
    "dropout": Setting(0.3, 0, 0.9, "The share of the network's inputs hidden in training."),
    "variety": Setting(0.3, 0, 10, "How much chance goes into the choice in live talk."),
    "max_pairs": Setting(40_000, 1, 10**6, "With more pairs, it learns from a sample."),
}
_TURNS = {"turns": Setting(2, 1, 8, "How many of the latest turns make the context.")}
_SEGMENTS = {
    "suggested_concepts": Setting(3, 0, 20, "How many key concepts to find if none are given.")
}
_RELEVANCE = {
    "last_turn_weight": Setting(0.5, 0, 1, "The last turn's weight, against the one before."),
    "topic_weight": Setting(0.2, 0, 1, "The topic signature's weight, if concepts are given."),
    "context_smoothing": Setting(0.9, 0.001, 0.999, "λ of the context's fields."),
    "reply_smoothing": Setting(0.9, 0.001, 0.999, "λ of the replies."),
}
_NEIGHBOURS = {"neighbours": Setting(50, 1, 1000, "The contexts that retrieval_score looks at.")}


def _perceptron(features: str, iterations: int, more: Mapping[str, Setting]) -> Model:
    settings = {
        "iterations": Setting(iterations, 1, 1000, "Passes over the training pairs."),
        "threshold": Setting(3, 0, 1000, "A cross term must occur more often than this."),
        "cross_terms": Setting(20_000, 0, 10**6, "Cross terms kept for each turn, by PMI."),
        "max_pairs": Setting(6000, 1, 20_000, "With more pairs, α is learned from a sample."),
    }
    summary = f"An averaged perceptron with {features} features."
    return Model(summary, "perceptron:Perceptron", {**settings, **more}, "topic" in features)


MODELS: Mapping[str, Model] = {
    "default": Model(
        "Learns what follows what from the meaning and the words of the whole dialogue.",
        "default.model:Default",
        _DEFAULT,
        takes_concepts=True,
    ),
    "random": Model("Any of the role's replies.", "nearest:Random"),
    "segmented-random": Model(
        "Any reply that was given when the same key concepts had come up.",
        "nearest:SegmentedRandom",
        _SEGMENTS,
        takes_concepts=True,
    ),
    "nearest-context": Model(
        "The reply that followed the most similar two turns.", "nearest:NearestContext", _TURNS
    ),
    "segmented-nearest-context": Model(
        "Nearest context, among replies given when the same key concepts had come up.",
        "nearest:NearestContext",
        _TURNS | _SEGMENTS,
        takes_concepts=True,
    ),
    "relevance": Model(
        "The reply whose words best match those that follow similar turns.",
        "relevance:Relevance",
        _RELEVANCE,
        takes_concepts=True,
    ),
    "perceptron-surface": _perceptron("surface", 30, {}),
    "perceptron": _perceptron("surface and retrieval", 20, _NEIGHBOURS),
    "perceptron-topic": _perceptron("surface, retrieval and topic", 25, _NEIGHBOURS | _SEGMENTS),
}


def find_model(name: str) -> Model:
    """The model of that name, or an error that lists the models."""
    if name not in MODELS:
        raise GreenroomError(f"There is no model '{name}'. {_choices(name, list(MODELS))}")
    return MODELS[name]


def check_settings(model: str, given: Mapping[str, Any]) -> dict[str, int | float]:
    """The model's defaults, with the given values in their place."""
    known = find_model(model).settings
    settings = MODELS[model].defaults
    for name, value in given.items():
        if name not in known:
            choices = _choices(name, list(known)) if known else "It has no settings."
            raise GreenroomError(f"The {model} model has no setting '{name}'. {choices}")
        setting = known[name]
        whole = isinstance(setting.default, int)
        numeric = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
        if not numeric or not setting.low <= value <= setting.high:
            raise GreenroomError(
                f"The setting '{name}' must be a {'whole ' * whole}number "
                f"from {setting.low} to {setting.high}, not {value!r}."
            )
        settings[name] = type(setting.default)(value)
    return settings


def _choices(name: str, choices: list[str]) -> str:
    match = closest(name, choices)
    return (f"Did you mean '{match}'? " if match else "") + f"Choose from: {', '.join(choices)}."
