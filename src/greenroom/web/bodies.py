"""Request bodies that are read as JSON whatever their Content-Type, as `curl -d` sends them."""

from __future__ import annotations

from typing import Any, TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError

from greenroom.hosting.refusals import Refusal
from greenroom.web.errors import invalid

MAX_NAME = 200
"""The longest participant id, sender or idempotency key."""

M = TypeVar("M", bound=BaseModel)


async def read_body(request: Request, model: type[M]) -> M:
    try:
        return model.model_validate_json(await request.body())
    except ValidationError as error:
        raise invalid(error) from None


def read_key(request: Request, shortest: int = 1) -> str | None:
    """The Idempotency-Key header."""
    key = request.headers.get("idempotency-key")
    if key is not None and not shortest <= len(key) <= MAX_NAME:
        raise Refusal(f"Idempotency-Key must have {shortest} to {MAX_NAME} characters. Use a UUID.")
    return key


def documented(model: type[BaseModel], *, shortest_key: int | None = None) -> dict[str, Any]:
    """The `openapi_extra` of a route that calls `read_body`, and perhaps `read_key`."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inlined(part: Any) -> Any:
        if isinstance(part, list):
            return [inlined(each) for each in part]
        if isinstance(part, dict) and "$ref" in part:
            return inlined(definitions[part["$ref"].rpartition("/")[2]])
        return (
            {key: inlined(each) for key, each in part.items()} if isinstance(part, dict) else part
        )

    content = {"application/json": {"schema": inlined(schema)}}
    extra: dict[str, Any] = {"requestBody": {"required": True, "content": content}}
    if shortest_key:
        key = {
            "name": "Idempotency-Key",
            "in": "header",
            "description": "A random value. A retry with the same one gets the first answer.",
            "schema": {"type": "string", "minLength": shortest_key, "maxLength": MAX_NAME},
        }
        extra["parameters"] = [key]
    return extra
