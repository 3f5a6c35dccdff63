"""What is the same for everyone: static files, icons, the offline page, the health check."""

import hashlib
import re

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse

from app.services.preferences import Preferences
from app.web import pictures
from app.web.assets import ASSETS, FINGERPRINT
from app.web.context import database
from app.web.rendering import templates

router = APIRouter()

FOR_GOOD = "public, max-age=31536000, immutable"
FOR_A_DAY = {"cache-control": "public, max-age=86400"}
ASK_FIRST = {"cache-control": "no-cache"}
ICON_SIZES = {
    "favicon.ico": 48,
    "apple-touch-icon.png": 180,
    "icon-192.png": 192,
    "icon-512.png": 512,
}


@router.get("/healthz")
async def health(request: Request) -> Response:
    await database(request).ping()
    return PlainTextResponse("ok", headers={"cache-control": "no-store"})


@router.get("/robots.txt")
async def robots() -> Response:
    return PlainTextResponse(templates.get_template("robots.txt").render(), headers=FOR_A_DAY)


@router.get("/offline")
async def offline_page() -> Response:
    return HTMLResponse(_offline_page(), headers=ASK_FIRST)


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """It changes whenever the offline page does, which makes browsers fetch that again."""
    html = _offline_page()
    script = templates.get_template("service-worker.js").render(
        name=hashlib.sha256(html.encode()).hexdigest()[:10],
        files=sorted(set(re.findall(r'"(/static/[^"#]+)', html))),
    )
    return Response(script, media_type="text/javascript", headers=ASK_FIRST)


def _offline_page() -> str:
    """The same for everyone, as a browser keeps it whoever is playing."""
    return templates.get_template("offline.html").render(
        preferences=Preferences(), cookies_blocked=False
    )


@router.get("/static/{path:path}")
async def static_file(request: Request, path: str) -> Response:
    fingerprint, _, name = path.partition("/")
    # A page from before an upgrade still gets its files, but must not keep them.
    asset = ASSETS.get(name) or ASSETS.get(path)
    if asset is None:
        raise HTTPException(404)
    headers = {"cache-control": FOR_GOOD if fingerprint == FINGERPRINT else "no-cache"}
    if not request.scope["gzip"]:
        return Response(asset.plain, media_type=asset.media_type, headers=headers)
    headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
    return Response(asset.gzipped, media_type=asset.media_type, headers=headers)


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    icons = [
        {
            "src": f"/{name}",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for name, size in ICON_SIZES.items()
        if name.startswith("icon")
    ]
    content = {
        "name": "Monte",
        "description": "Monte Carlo solitaire and its relatives",
        "start_url": "/",
        "display": "standalone",
        "background_color": pictures.DARK_FELT,
        "theme_color": pictures.DARK_FELT,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json", headers=FOR_A_DAY)


def icon(request: Request) -> Response:
    picture = pictures.icon(ICON_SIZES[request.scope["path"][1:]])
    return Response(picture, media_type="image/png", headers=FOR_A_DAY)


for _name in ICON_SIZES:
    router.get(f"/{_name}")(icon)
