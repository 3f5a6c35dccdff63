"""The system's limit on a process's open files. Each connection is one."""

import errno
import os
import sys
from contextlib import suppress

if sys.platform != "win32":
    import resource

_ENOUGH = 8192
# macOS calls its hard limit infinite, and refuses more than the last of these.
_WANTED = (65_536, 10_240)
_ADVICE = "Raise it with LimitNOFILE under systemd, or with ulimit -n."


def raise_limit() -> str | None:
    """Raise the limit as far as is allowed. Return a warning if it is too low for a crowd."""
    if sys.platform == "win32":
        return None
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    if 0 <= soft < _ENOUGH:
        return f"The limit on open files is {soft:,}, and each connection takes one. {_ADVICE}"
    return None


def shortage(error: BaseException) -> str | None:
    """Return a line to log, if the limit explains the error. Database drivers don't say so."""
    if getattr(error, "errno", None) not in (errno.EMFILE, errno.ENFILE):
        try:
            for end in os.pipe():
                os.close(end)
            return None
        except OSError:
            pass
    return f"Visitors are being turned away: the limit on open files has been reached. {_ADVICE}"
