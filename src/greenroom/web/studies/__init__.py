"""The pages of studies: for participants, for wizards and for the owner."""

from fastapi import APIRouter

from greenroom.web.studies import owner, participants, talks, wizards

router = APIRouter(include_in_schema=False)
for part in (talks, wizards, participants, owner):
    router.include_router(part.router)
