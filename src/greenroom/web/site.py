"""What every route of one worker shares."""

from __future__ import annotations

import hmac
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from greenroom.debrief.stored import Debriefs
from greenroom.hosting import Host
from greenroom.hosting.clients import Clients
from greenroom.hosting.rates import Rate
from greenroom.hosting.speech import Recogniser
from greenroom.hosting.turns import Answer
from greenroom.web.settings import Settings

OWNER_TOKEN, API_KEY = "owner", "api"
CHALLENGE = {"WWW-Authenticate": "Bearer"}


class Site:
    def __init__(self, host: Host, settings: Settings) -> None:
        self.host, self.store, self.settings = host, host.store, settings
        self.clients = Clients(host, settings.characters, settings.variables)
        self.debriefs = Debriefs(host.store, host.library)
        self.recogniser = Recogniser(settings.speech) if settings.speech else None
        self.owner_token = host.store.keys.get(OWNER_TOKEN)
        self.api_key = host.store.keys.get(API_KEY)
        # Browsers share cookies between ports, so each database has a cookie of its own.
        self.cookie_name = f"greenroom-{host.veil.digest('cookie')[:8]}"
        self.cookie = host.veil.digest("login", self.owner_token)
        self.address_rate = Rate(settings.rate, 10 * settings.rate)
        self.start_rate = Rate(settings.rate / 50, 4 * settings.rate)
        self.turn_rate = Rate(settings.rate / 100, settings.rate / 2)

    def is_owner(self, request: HTTPConnection) -> bool:
        cookie = request.cookies.get(self.cookie_name, "")
        return same(cookie, self.cookie) or same(_bearer(request), self.owner_token)

    def require_key(self, request: HTTPConnection) -> None:
        """Let in programs on this machine, and others that have the API key."""
        if request.scope["local"]:
            return
        given = _bearer(request) or request.query_params.get("token", "")
        if not (same(given, self.api_key) or same(given, self.owner_token)):
            message = "This needs the API key that `greenroom serve` printed, as a bearer token."
            raise HTTPException(401, message, CHALLENGE)

    def origin(self, request: HTTPConnection) -> str:
        """The start of the server's own addresses. The guard has checked the Host header."""
        return self.settings.public_url or f"{request.scope['scheme']}://{request.headers['host']}"

    def lines(self, request: HTTPConnection, answer: Answer) -> list[dict[str, Any]]:
        return self.host.veil.lines(*answer, f"{self.origin(request)}/media")


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
