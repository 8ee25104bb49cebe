"""The studies pages."""

from fastapi import APIRouter

router = APIRouter()
