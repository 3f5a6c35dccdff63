"""What is the same for everyone: static files and the health check."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from app.web.assets import ASSETS, FINGERPRINT
from app.web.context import database

router = APIRouter()

FOR_GOOD = "public, max-age=31536000, immutable"


@router.get("/healthz")
async def health(request: Request) -> Response:
    await database(request).ping()
    return PlainTextResponse("ok", headers={"cache-control": "no-store"})


@router.get("/static/{path:path}")
async def static_file(request: Request, path: str) -> Response:
    fingerprint, _, name = path.partition("/")
    # A page from before an upgrade still gets its files, but must not keep them.
    asset = ASSETS.get(name) or ASSETS.get(path)
    if asset is None:
        raise HTTPException(404)
    headers = {"cache-control": FOR_GOOD if fingerprint == FINGERPRINT else "no-cache"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, media_type=asset.media_type, headers=headers)
    headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
    return Response(asset.gzipped, media_type=asset.media_type, headers=headers)
