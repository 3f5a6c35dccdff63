import re

import pytest

from app import __version__
from app.cli import main


def test_the_command_names_its_release(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["--version"])
    assert (stopped.value.code, capsys.readouterr().out) == (0, f"monte {__version__}\n")
    assert re.fullmatch(r"\d+\.\d+\.\d+", __version__)
