"""What a browser may keep: static files, icons, the offline page. And the health check."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse

from app.services.preferences import Preferences
from app.web import pictures
from app.web.assets import FINGERPRINT, find_asset
from app.web.compression import accepts_gzip
from app.web.context import caller, origin
from app.web.public_pages import PUBLIC_PATHS, twins_of
from app.web.rendering import VARY, find_preferences, language, render, renderer

router = APIRouter()

FOR_GOOD = "public, max-age=31536000, immutable"
FOR_A_DAY = {"cache-control": "public, max-age=86400"}
ASK_FIRST = {"cache-control": "private, no-cache", "vary": VARY}
ICON_SIZES = {
    "favicon.ico": 48,
    "apple-touch-icon.png": 180,
    "icon-192.png": 192,
    "icon-512.png": 512,
}


@router.get("/healthz")
async def health(request: Request) -> Response:
    await caller(request).machinery.database.check()
    return PlainTextResponse("ok", headers={"cache-control": "no-store"})


@router.get("/device")
async def name_device(request: Request) -> Response:
    """Answer with `Monte-Device` alone, which tells a newcomer's page if it had a token."""
    await caller(request).reunite()
    return Response(status_code=204)


@router.get("/robots.txt")
async def robots(request: Request) -> Response:
    text = render(request, language(request, Preferences()), "robots.txt", origin=origin(request))
    return PlainTextResponse(text, headers=FOR_A_DAY)


@router.get("/sitemap.xml")
async def sitemap(request: Request) -> Response:
    paths = [twin for path in PUBLIC_PATHS for twin in twins_of(path).values()]
    lang = language(request, Preferences())
    text = render(request, lang, "sitemap.xml", origin=origin(request), paths=paths)
    return Response(text, media_type="application/xml", headers=FOR_A_DAY)


@router.get("/offline")
async def offline_page(request: Request) -> Response:
    """Draw the offline page. Only the language is personal, as the browser keeps it for anyone."""
    lang = language(request, await find_preferences(request))
    html = render(request, lang, "offline.html", preferences=Preferences(), cookies_blocked=False)
    return HTMLResponse(html, headers=ASK_FIRST | {"content-language": lang.code})


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """Serve the service worker from the root, as it sees only the addresses below its own."""
    return await static_file(request, "js/service-worker.js")


@router.get("/static/{path:path}")
async def static_file(request: Request, path: str) -> Response:
    fingerprint, _, name = path.partition("/")
    # A page from before an upgrade still gets its files, but must not keep them.
    asset = find_asset(name) or find_asset(path)
    if asset is None:
        raise HTTPException(404)
    headers = {"cache-control": FOR_GOOD if fingerprint == FINGERPRINT else "no-cache"}
    if not accepts_gzip(request.headers):
        return Response(asset.plain, media_type=asset.media_type, headers=headers)
    headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
    return Response(asset.gzipped, media_type=asset.media_type, headers=headers)


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    lang = language(request, await find_preferences(request))
    icons = [
        {"src": f"/{name}", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size in ICON_SIZES.items()
        for purpose in ("any", "maskable")
        if name.startswith("icon")
    ]
    content = {
        "id": "/",
        "name": "Monte",
        "short_name": "Monte",
        "lang": lang.code,
        "description": lang.gettext("Monte Carlo solitaire and its relatives"),
        "start_url": "/",
        "display": "standalone",
        "background_color": pictures.DARK_FELT,
        "theme_color": pictures.DARK_FELT,
        "icons": icons,
        "shortcuts": [{"name": lang.gettext("Today's deals"), "url": "/today", "icons": icons[:1]}],
    }
    return JSONResponse(content, media_type="application/manifest+json", headers=ASK_FIRST)


async def icon(request: Request) -> Response:
    picture = await renderer(request).pictures.icon(ICON_SIZES[request.scope["path"][1:]])
    return Response(picture, media_type="image/png", headers=FOR_A_DAY)


for _name in ICON_SIZES:
    router.get(f"/{_name}")(icon)
