"""Errors as a page for people, or as JSON in the shape that OpenAI's clients also read."""

from __future__ import annotations

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse, Response

from greenroom.errors import GreenroomError
from greenroom.hosting.log import LOG
from greenroom.hosting.refusals import Refusal
from greenroom.store import Unavailable
from greenroom.store.tables import storable
from greenroom.web.pages import page

_CODES = {
    400: "bad-request",
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    409: "conflict",
    413: "too-large",
    422: "invalid",
    429: "too-fast",
    503: "unavailable",
}
_STATUSES = {code: status for status, code in _CODES.items()} | {"ended": 409}
_TITLES = {401: "Please log in", 404: "There is nothing here"}
_PROGRAMS = ("/api/", "/owner/api/", "/v1/", "/health")


class Error(BaseModel):
    code: str
    message: str


class Failure(BaseModel):
    error: Error


FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "Refused. Nothing has changed."},
    503: {"model": Failure, "description": "The database cannot be used just now. Try again."},
}


def handle_errors(app: FastAPI) -> None:
    async def handle(request: HTTPConnection, error: Exception) -> Response:
        return error_response(request, error)

    for kind in (
        HTTPException,
        RequestValidationError,
        GreenroomError,
        ClientDisconnect,
        Exception,
    ):
        app.add_exception_handler(kind, handle)


def error_response(request: HTTPConnection, error: Exception) -> Response:
    path = request.scope["path"]
    status, message = _explained(error, for_owner=path.startswith("/owner/"))
    headers = dict(getattr(error, "headers", None) or {})
    if status in (429, 503):
        headers["Retry-After"] = "1"
    if "text/html" in request.headers.get("accept", "") and not path.startswith(_PROGRAMS):
        title = _TITLES.get(status, "That did not work")
        embeddable = path.startswith("/play/")
        response = page("message.html", status, embeddable=embeddable, title=title, message=message)
        response.headers.update(headers)
        return response
    code = error.code if isinstance(error, Refusal) else _CODES.get(status)
    code = code or HTTPStatus(status).phrase.lower().replace(" ", "-")
    body: dict[str, str | None] = {"code": code, "message": message}
    if path.startswith("/v1/"):
        kind = "server_error" if status >= 500 else "invalid_request_error"
        body |= {"type": kind, "param": None}
        status = 400 if status in (413, 422) else status
    return JSONResponse({"error": body}, status, headers)


def invalid(error: RequestValidationError | ValidationError) -> Refusal:
    """Names the fields that are wrong, and does not repeat their contents."""
    places = [(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors()[:5]]
    return Refusal(" ".join(f"{place[:80] or 'body'}: {message}." for place, message in places))


def _explained(error: Exception, *, for_owner: bool) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        error = invalid(error)
    if isinstance(error, Refusal):
        return _STATUSES[error.code], storable(str(error))
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, ClientDisconnect):
        return 400, "The request was cut off."
    if isinstance(error, Unavailable):
        LOG.error("unavailable", extra={"fields": {"cause": str(error)}})
        return 503, "The server cannot save or read conversations just now. Please try again."
    if isinstance(error, GreenroomError):
        # Such a message may quote the character's file.
        if for_owner:
            return 422, storable(str(error))
        LOG.error("failed", exc_info=error)
    return 500, "Something went wrong on the server. Please tell whoever runs it."
