"""The `monte` command line."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from app import __version__
from app.engine.errors import Refusal
from app.errors import UsageError
from app.store.errors import StoreError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="monte", description="Monte Carlo solitaire.")
    parser.add_argument("--version", action="version", version=f"monte {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(module=module, function=name)
        return added

    serve = command("serve", "serve", "run the web server (the default)")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the Wi-Fi")
    serve.add_argument("--port", type=int, default=8000)
    serve.add_argument("--workers", type=int, default=1)
    for name, about in (
        ("solve", "look for a win, or a proof that there is none, with every card known"),
        ("autoplay", "let the coach play, without seeing any hidden card"),
    ):
        on_deals = command(name, "deals", about)
        on_deals.add_argument("game", help="such as monte-carlo or klondike-3")
        on_deals.add_argument("deals", nargs="+", help="numbers or ranges, such as 7 or 1-2000")
        on_deals.add_argument("--json", dest="as_json", action="store_true", help="a line a deal")
        if name == "solve":
            on_deals.add_argument(
                "--budget",
                metavar="N",
                help='positions to search in a deal before answering "unknown" '
                "(default: the game's own limit; Monte Carlo, Thirteens and Nestor have none)",
            )
    status = command("status", "status", "give the release, the database, and how many play")
    status.add_argument("--json", dest="as_json", action="store_true", help="as one line")
    backup = command("backup", "copies", "write a consistent copy of the live SQLite database")
    backup.add_argument("file")
    copy = command("copy", "copies", "copy the SQLite database into an empty PostgreSQL one")
    copy.add_argument("url", help="such as postgresql://user:password@host/monte")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith(("--host", "--port", "--workers")):
        words.insert(0, "serve")
    options = vars(_parser().parse_args(words))
    try:
        # Imported only now: search processes load this file too, and need no web server.
        module = importlib.import_module(f"app.commands.{options.pop('module')}")
        getattr(module, options.pop("function"))(**options)
    except (Refusal, StoreError, UsageError) as refusal:
        print(f"monte: {refusal}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # As with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
