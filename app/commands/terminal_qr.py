"""A QR code on the terminal."""

import io
import os
import sys

import segno

# From the 256 colours, as a theme may change the first 16. A scanner wants dark on light.
_WHITE_ON_BLACK = "\033[38;5;231;48;5;16m"
_LIGHT, _DARK = "\033[48;5;231m  ", "\033[48;5;16m  "
_RESET = "\033[0m"


def print_qr_code(link: str) -> None:
    """Print a link's code in half blocks; or twice as large in spaces, if the encoding has none."""
    code, blocks = segno.make_qr(link), io.StringIO()
    code.terminal(blocks, compact=True)
    try:
        blocks.getvalue().encode(sys.stdout.encoding or "ascii")
        rows = [_WHITE_ON_BLACK + row for row in blocks.getvalue().splitlines()]
    except UnicodeEncodeError:
        rows = ["".join(_DARK if dark else _LIGHT for dark in row) for row in code.matrix_iter()]
    if sys.platform == "win32":
        os.system("")  # after any command, the older console understands colours
    print(*(row + _RESET for row in rows), sep="\n", flush=True)
