"""Every router, in the order in which they are tried."""

from app.web.challenges import group_routes, invitation_routes, race_routes
from app.web.challenges import routes as challenge_routes
from app.web.learning import routes as learning_routes
from app.web.record import ownership_routes, reading_routes, turn_routes
from app.web.site import preference_routes
from app.web.site import routes as site_routes
from app.web.solitaire.routes import daily, deals, guides, moves, offline, review
from app.web.spanish_monte import routes as table_routes
from app.web.spanish_monte import stream_routes

# The first match wins: the deal pages come last, as they match any address at all.
ROUTERS = [
    subject.router
    for subject in (
        moves,
        site_routes,
        reading_routes,
        ownership_routes,
        preference_routes,
        turn_routes,
        group_routes,
        challenge_routes,
        race_routes,
        invitation_routes,
        table_routes,
        stream_routes,
        learning_routes,
        guides,
        offline,
        daily,
        review,
        deals,
    )
]
