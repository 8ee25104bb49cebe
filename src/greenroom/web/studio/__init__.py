"""The studio's pages, and the calls that they make."""

from fastapi import APIRouter

from greenroom.web.studio import assets, editing, pages, reviewing

router = APIRouter(include_in_schema=False)
for part in (assets, pages, editing, reviewing):
    router.include_router(part.router)
