"""Keep a draft ready to talk, with no more fitting than an edit calls for."""

from __future__ import annotations

import threading
from dataclasses import replace
from typing import Any, NamedTuple

from greenroom.authored.character import AuthoredCharacter
from greenroom.authored.examples import Examples, examples_of, untrained_understander
from greenroom.character import Character
from greenroom.loading import load
from greenroom.manager import Manager
from greenroom.understanding import Understander
from greenroom.understanding.refitting import Refitted

LARGE = 500
"""With fewer examples, an exact fit is quick enough."""


class _Fit(NamedTuple):
    settings: Any
    examples: Examples
    understander: Understander


class Ready(NamedTuple):
    character: AuthoredCharacter
    exact: bool
    """It understands just as it will once it is published."""


class Learner:
    def __init__(self) -> None:
        # A quick fit does not wait for an exact one that is under way.
        self._locks = {True: threading.Lock(), False: threading.Lock()}
        self._exact: _Fit | None = None
        self._ready: Ready | None = None
        self._fallback: tuple[Any, Character] | None = None

    def ready(self, manager: Manager, *, exact: bool) -> Ready:
        with self._locks[exact or self._exact is None]:
            ready = self._ready
            if not (ready and ready.character.manager is manager and ready.exact >= exact):
                model, exact = self._understander(manager, exact)
                character = AuthoredCharacter(manager, self._trained(manager), model)
                self._ready = ready = Ready(character, exact)
            return ready

    def _understander(self, manager: Manager, exact: bool) -> tuple[Understander, bool]:
        spec, examples, last = manager.domain.spec, examples_of(manager), self._exact
        settings, large = (spec.encoder, spec.strictness), len(examples.texts) >= LARGE
        model = untrained_understander(manager.domain)
        if last and last.settings == settings:
            if last.examples == examples:
                return last.understander, True
            if large and not exact:
                # A reworded line only changes a hint, which can wait for the exact fit.
                same_acts = last.examples.hints.keys() == examples.hints.keys()
                if same_acts and replace(last.examples, hints=examples.hints) == examples:
                    return last.understander, False
                model = Refitted(last.understander)
        _fit(model, examples)
        if isinstance(model, Refitted) and not model.exact:
            return model, False
        if large and (last is None or last.settings != settings):
            threading.Thread(target=self._warm_up, args=(model, examples)).start()
        self._exact = _Fit(settings, examples, model)
        return model, True

    def _warm_up(self, model: Understander, examples: Examples) -> None:
        """A model from the cache has not loaded the vectors that the first edit will need."""
        with self._locks[False]:
            _fit(Refitted(model, disk=True), examples)

    def _trained(self, manager: Manager) -> Character | None:
        if not (name := manager.domain.spec.fallback):
            return None
        folder = manager.domain.source.path(("fallback",), name)
        stamp = folder, folder.stat().st_mtime_ns
        if self._fallback is None or self._fallback[0] != stamp:
            self._fallback = stamp, load(folder)
        return self._fallback[1]


def _fit(model: Understander, examples: Examples) -> None:
    model.fit(examples.texts, examples.labels, hints=examples.hints, builtin=examples.builtin)
