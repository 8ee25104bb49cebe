"""The application: routers behind the guard."""

from __future__ import annotations

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.staticfiles import StaticFiles

from greenroom.hosting import Host
from greenroom.web import (
    debriefs,
    openai_api,
    owner_api,
    owner_pages,
    player_api,
    player_pages,
    quality,
    rasa_api,
    studies,
    studio,
)
from greenroom.web.errors import FAILURES, handle_errors
from greenroom.web.guard import Guard
from greenroom.web.settings import Settings
from greenroom.web.site import Site

# Routes are tried in this order, so the ones that take turns come first.
ROUTERS = (
    player_api.router,
    rasa_api.router,
    openai_api.router,
    player_pages.router,
    debriefs.router,
    owner_api.router,
    owner_pages.router,
    studio.router,
    studies.router,
    quality.router,
)
_ABOUT = (
    "Talk to characters. /owner needs the owner's token as a bearer token. The OpenAI and Rasa "
    "routes need the API key, except on plain loopback."
)


def create_app(host: Host, settings: Settings) -> FastAPI:
    """The application closes the host when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        host.close()

    app = FastAPI(
        title="greenroom",
        description=_ABOUT,
        version=version("greenroom"),
        lifespan=lifespan,
        responses=FAILURES,
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        docs_url=None,  # FastAPI's own pages load their scripts from another site.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site = Site(host, settings)
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/health", tags=["Health"])
    def check_health() -> dict[str, str]:
        """503 while the database cannot be reached or written."""
        host.check()
        return {"status": "ok"}

    # Some Windows registries call JavaScript plain text, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(packages=[("greenroom.web", "static")]))
    handle_errors(app)
    app.add_middleware(Guard, site=site)
    if origins := settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
        )
    _document_keys(app)
    return app


def _document_keys(app: FastAPI) -> None:
    """The guard checks keys, where FastAPI cannot see it."""
    plain = app.openapi

    def with_keys() -> dict[str, Any]:
        schema = plain()
        schema["components"]["securitySchemes"] = {"bearer": {"type": "http", "scheme": "bearer"}}
        for path, operations in schema["paths"].items():
            for operation in operations.values():
                if path.startswith("/owner"):
                    operation["security"] = [{"bearer": []}]
                elif path.startswith("/v1") or path.endswith(("/webhook", "/conversations")):
                    operation["security"] = [{}, {"bearer": []}]
        return schema

    app.openapi = with_keys  # type: ignore[method-assign]
