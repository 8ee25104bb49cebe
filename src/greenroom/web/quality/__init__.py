"""The quality pages."""

from fastapi import APIRouter

router = APIRouter()
