"""The studio pages."""

from fastapi import APIRouter

router = APIRouter()
