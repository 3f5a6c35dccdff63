"""Thin routers, one a subject."""

from app.web.routes import (
    daily,
    deals,
    guides,
    moves,
    ownership,
    preferences,
    review,
    site,
    stats,
    streams,
    tables,
)

# The first match wins: moves lead for speed, and the deal pages match any address at all.
ROUTERS = [
    subject.router
    for subject in (
        moves,
        site,
        stats,
        ownership,
        preferences,
        tables,
        streams,
        guides,
        daily,
        review,
        deals,
    )
]
