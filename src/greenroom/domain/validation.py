"""Check a file's shape, and word each mistake for its author.

After a mistake is reported, the data is mended as its author probably meant it. That lets the
later checks run too, so that one attempt shows every mistake.
"""

from __future__ import annotations

import re
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from greenroom.domain.schema import FORMAT, MAX_TEXT, CharacterFile
from greenroom.domain.source import Keys, Source
from greenroom.errors import FileError, Problem, closest, suggest

MAX_PROBLEMS = 200
MAX_PASSES = 20

Model = TypeVar("Model", bound=BaseModel)

_EXPECTED = {
    "bool_type": ("true or false", "Write true or false."),
    "int_type": ("a whole number", "Write it in digits, without quotes."),
    "float_type": ("a number", "Write it in digits, without quotes."),
    "dict_type": ("named entries", "Write each as `name:` on a line of its own, with no dash."),
    "model_type": ("keys", "Write each as `key: value` on a line of its own, with no dash."),
    "string_type": ("text", "Write one piece of text here."),
}


def validate(source: Source) -> CharacterFile:
    """The file's entries, less those that were reported in `source.problems`."""
    if not isinstance(source.data, dict):
        fix = "A character file starts with lines such as `name: Mara`. Try `greenroom new`."
        raise FileError([Problem(source.file, 1, "wrong-type", "This is not a character.", fix)])
    version = source.data.get("format")
    if isinstance(version, int) and version > FORMAT:
        message = f"The file is in format {version}; this greenroom reads format {FORMAT}."
        place = source.place(("format",))
        raise FileError([Problem(*place, "format", message, "Upgrade greenroom.")])
    return check_shape(source, CharacterFile)


def check_shape(source: Source, model: type[Model]) -> Model:
    """The data as a model, less the entries that were reported in `source.problems`."""
    removed: set[Keys] = set()
    for _ in range(MAX_PASSES):
        try:
            return model.model_validate(source.data)
        except ValidationError as failure:
            # A misspelt key comes first, as it may be the one that is also reported missing.
            errors = sorted(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        for error in errors[:MAX_PROBLEMS]:
            _report_and_mend(source, model, error, removed)
        if len(source.problems) >= MAX_PROBLEMS:
            break
    raise FileError(source.problems[:MAX_PROBLEMS])


def _report_and_mend(
    source: Source, model: type[BaseModel], error: ErrorDetails, removed: set[Keys]
) -> None:
    wanted, kind = error["loc"], error["type"]
    keys, holder = _find(source.data, wanted)
    if not keys or any(keys[:length] in removed for length in range(1, len(keys) + 1)):
        return None
    value = holder[keys[-1]]
    label = next(part for part in reversed(keys) if isinstance(part, str))
    if kind == "extra_forbidden":
        valid = _keys_allowed_at(model, wanted[:-1])
        meant = closest(label, valid)
        if "text" in valid and len(holder) == 1 and not meant:
            keys, holder = _find(source.data, keys[:-1])
            _report_colon(source, keys, label)
        else:
            message = f"'{label}' is not a key here."
            source.report(keys, "unknown-key", message, suggest(label, valid))
            if meant and meant not in holder:
                return _rename(source, holder, keys, meant)
    elif kind == "missing":
        if keys[-1] == wanted[-1] and value is not None:
            return None
        if (*keys, wanted[-1]) not in removed:
            fix = f"Add a `{wanted[-1]}:` line under it."
            source.report(keys, "missing-key", f"'{label}' has no `{wanted[-1]}`.", fix)
    elif kind == "string_type" and isinstance(value, int | float):
        holder[keys[-1]] = _report_unquoted(source, keys, value)
        return None
    elif kind == "string_type" and isinstance(value, dict) and len(value) == 1:
        _report_colon(source, keys, next(iter(value)))
    else:
        source.report(keys, "wrong-type", *_explain(model, error, label))
    removed.add(keys)
    if isinstance(holder, list):
        # Something must stand in, so that the items after it keep their lines.
        holder[int(keys[-1])] = f"({source.place(keys)[1]}.{keys[-1]})"
    else:
        del holder[keys[-1]]
    return None


def _report_colon(source: Source, keys: Keys, before: str) -> None:
    """`- Listen: I was there` parses as a mapping with one key."""
    message = f"The colon after '{before}' makes it a key, not text."
    source.report(keys, "not-text", message, "Put the whole sentence in quotes.")


def _report_unquoted(source: Source, keys: Keys, value: float) -> str:
    """Report a number, yes or no where text was meant, and return that text."""
    meant = source.spellings.get(keys, str(value))
    reading = "yes or no" if isinstance(value, bool) else "a number"
    message, fix = f"{meant} is read as {reading}, not as text.", f'Put it in quotes: "{meant}".'
    if str(keys[-1]).endswith("when") or keys[0] == "compliance":
        meant = "always" if value else "never"
        fix = f"Write a condition, such as `{meant}`."
    source.report(keys, "not-text", message, fix)
    return meant


def _explain(model: type[BaseModel], error: ErrorDetails, label: str) -> tuple[str, str]:
    kind, value = error["type"], error["input"]
    if kind == "string_pattern_mismatch" or value is None:
        return f"'{label}' has an empty entry.", "Write something there, or remove the line."
    if kind == "string_too_long":
        return f"This text is longer than {MAX_TEXT:,} characters.", "Shorten it."
    if kind == "literal_error":
        choices = re.findall(r"[\w-]+", error["ctx"]["expected"].replace(" or ", " "))
        return f"'{value}' is not possible here.", suggest(str(value), choices)
    if kind in _EXPECTED:
        expected, fix = _EXPECTED[kind]
        if kind == "model_type":
            fix += f" It takes: {', '.join(_keys_allowed_at(model, error['loc']))}."
        return f"'{label}' must hold {expected}.", fix
    return f"'{label}' cannot be {value}.", error["msg"].replace("Input", "It") + "."


def _find(data: Any, wanted: Keys) -> tuple[Keys, Any]:
    """The deepest entry on the way to `wanted` that is really there, and what holds it.

    A lone line may stand for a list, and text for a line's keys, so some steps have no entry.
    """
    keys: list[str | int] = []
    holder = None
    for step in wanted:
        if (isinstance(data, dict) and step in data) or (
            isinstance(data, list) and isinstance(step, int)
        ):
            keys.append(step)
            holder, data = data, data[step]  # type: ignore[index]
        elif step != 0:
            break
    return tuple(keys), holder


def _rename(source: Source, holder: dict[str, Any], keys: Keys, name: str) -> None:
    holder[name] = holder.pop(str(keys[-1]))
    depth = len(keys)
    source.places |= {
        (*keys[:-1], name, *below[depth:]): place
        for below, place in source.places.items()
        if below[:depth] == keys
    }


def _keys_allowed_at(root: type[BaseModel], keys: Keys) -> list[str]:
    model: Any = root
    steps = iter(keys)
    for step in steps:
        annotation = model.model_fields[step].annotation
        if getattr(annotation, "__origin__", None) in (dict, list):
            next(steps, None)
        candidates = (annotation, *get_args(annotation))
        model = next(c for c in candidates if isinstance(c, type) and issubclass(c, BaseModel))
    return list(model.model_fields)
