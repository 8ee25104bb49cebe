"""The one middleware: Host, Origin, the owner's login, size and rate, before a body is read.

Everything under /owner needs the login, so a route that is added there cannot forget to ask.
"""

from __future__ import annotations

import socket
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from greenroom.hosting.refusals import Refusal
from greenroom.web.errors import error_response
from greenroom.web.settings import ip_address, is_loopback
from greenroom.web.site import CHALLENGE, Site, address_of

MAX_BODY = 2**20
MAX_RECORDING = 12 * 2**20
MAX_OWNER_BODY = 64 * 2**20

_FORWARDING = frozenset(
    b"forwarded via x-forwarded-for x-forwarded-host x-forwarded-proto x-forwarded-server "
    b"x-real-ip cf-connecting-ip true-client-ip".split()
)
_NOSNIFF = (b"x-content-type-options", b"nosniff")
_NO_STORE = (b"cache-control", b"no-store")
_REVALIDATE = (b"cache-control", b"private, no-cache")
_loopback = lru_cache(256)(is_loopback)


class Guard:
    """Sets `scope["local"]` for a request that comes straight from a program on this machine."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site, self._settings = app, site, site.settings
        self._private = site.settings.private
        self._answers_to = lru_cache(256)(self._is_ours)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        try:
            limit = self._admit(request)
        except (HTTPException, Refusal) as error:
            return await error_response(request, error)(scope, receive, send)
        caching = _REVALIDATE if scope["path"].startswith(("/static/", "/media/")) else _NO_STORE
        received = 0

        async def limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = any(name == caching[0] for name, _ in message["headers"])
                message["headers"] = [*message["headers"], _NOSNIFF, *([] if own else [caching])]
            await send(message)

        return await self._app(scope, limited, marked)

    def _admit(self, request: HTTPConnection) -> int:
        """Refuse the request, or return the most bytes that its body may have."""
        headers, path = dict(request.scope["headers"]), request.scope["path"]
        host = headers.get(b"host", b"").decode("latin-1").lower()
        if not self._answers_to(host):
            message = (
                "The server does not answer to this name. Its owner can add it with --public-url."
            )
            raise HTTPException(400, message)
        for_owner = path == "/owner" or path.startswith("/owner/")
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        foreign = origin not in ("", f"http://{host}", f"https://{host}", self._settings.public_url)
        if foreign and (for_owner or not {origin, "*"} & {*self._settings.allowed_origins}):
            message = (
                "Another site's page may not call this server, unless --allow-origin names it."
            )
            raise HTTPException(403, message)
        address = address_of(request)
        direct = not foreign and _FORWARDING.isdisjoint(headers)
        request.scope["local"] = local = self._private and direct and _loopback(address)
        if not local:
            self._site.address_rate.spend(address)
        limit = MAX_RECORDING if path.endswith("/speech") else MAX_BODY
        if for_owner:
            if not self._site.is_owner(request):
                message = "Open the login link that `greenroom serve` printed when it started."
                raise HTTPException(401, message, CHALLENGE)
            limit = MAX_OWNER_BODY
        if int(headers.get(b"content-length", 0)) > limit:
            raise _too_large(limit)
        return limit

    def _is_ours(self, host: str) -> bool:
        """A stranger's name that resolves to this machine would give their pages the run of it."""
        try:
            parts = urlsplit(f"//{host}")
        except ValueError:
            return False
        name = parts.hostname or ""
        if parts.netloc != host or "@" in host or not name:
            return False
        if is_loopback(name) or name == urlsplit(self._settings.public_url or "").hostname:
            return True
        machine = socket.gethostname().lower()
        names = (self._settings.host.lower(), machine, f"{machine}.local")
        return not is_loopback(self._settings.host) and (name in names or bool(ip_address(name)))


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"The request is too large. The most is {limit // 2**20} MB.")
