"""The `monte` command."""

import argparse
import sys
from collections.abc import Sequence

import uvicorn

from app.settings import Settings
from app.store.database import Database


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="monte", description="Monte Carlo solitaire.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the web server (the default)")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8000)
    serve.add_argument("--workers", type=int, default=1)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith(("--host", "--port", "--workers")):
        words.insert(0, "serve")
    args = _parser().parse_args(words)
    Database(Settings().database_url).close()
    print(f"Monte is at http://{args.host}:{args.port}", flush=True)
    uvicorn.run(
        "app.main:create_app",
        factory=True,
        host=args.host,
        port=args.port,
        workers=args.workers,
        log_level="warning",
    )
