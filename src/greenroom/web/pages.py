"""HTML pages, which may load nothing from elsewhere and run no inline script or style."""

from __future__ import annotations

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from greenroom.hosting.export import timestamp

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
OWNER_NAVIGATION = [
    ("Studio", "/owner/studio"),
    ("Links", "/owner"),
    ("Conversations", "/owner/conversations"),
    ("Quality", "/owner/quality"),
    ("Studies", "/owner/studies"),
]

templates = Environment(
    loader=PackageLoader("greenroom.web"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["timestamp"] = timestamp
templates.globals["navigation"] = OWNER_NAVIGATION


def page(
    template: str, status: int = 200, /, *, embeddable: bool = False, **context: Any
) -> HTMLResponse:
    """A template from `templates/`. Only an `embeddable` page may stand in another site's frame."""
    headers = {
        "Content-Security-Policy": POLICY if embeddable else f"{POLICY}; frame-ancestors 'none'",
        "Referrer-Policy": "same-origin",
        "X-Robots-Tag": "noindex",
    }
    return HTMLResponse(templates.get_template(template).render(context), status, headers)
