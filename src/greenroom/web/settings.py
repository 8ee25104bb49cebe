"""How a server is set up. Workers get this from the process that starts them."""

from __future__ import annotations

import ipaddress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from greenroom.character import Value
from greenroom.directing import UNDIRECTED, Direction
from greenroom.errors import GreenroomError


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    database: str
    characters: list[str] = field(default_factory=list)
    """The ids that are offered to chat clients and to the API without a link. Empty for all."""
    project: str = "."
    """The folder that the studio may read and write."""
    files: dict[str, str] = field(default_factory=dict)
    """The file or folder of each character that was named at the start, by id."""
    direction: Direction = UNDIRECTED
    variables: dict[str, Value] = field(default_factory=dict)
    host: str = "127.0.0.1"
    public_url: str | None = None
    allowed_origins: list[str] = field(default_factory=list)
    rate: float = 500
    """Requests a second from one address."""
    speech: str | None = None
    verbose: bool = False

    @property
    def quality(self) -> str | None:
        """The folder of a trained quality model."""
        return str(self.direction.quality) if self.direction.quality else None

    @property
    def private(self) -> bool:
        """Only this machine can reach the server."""
        return is_loopback(self.host) and not self.public_url


def is_loopback(host: str) -> bool:
    address = ip_address(host)
    return address.is_loopback if address else host == "localhost"


def ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def origin_of(url: str, option: str) -> str:
    """A site's address in the form that browsers send it."""
    try:
        parts = urlsplit(url.strip().lower())
        usual = parts.port == {"http": 80, "https": 443}.get(parts.scheme, -1)
        if parts.scheme and parts.hostname and parts.path in ("", "/") and not parts.query:
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
    except ValueError:
        pass
    raise GreenroomError(
        f"{option} takes a site's address with no path, like https://talk.example.edu, not '{url}'."
    )
