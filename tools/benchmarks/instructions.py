"""Instructions for a stored move, against an empty FastAPI route. It needs valgrind.

Unlike CPU time, the count hardly depends on the machine. It leaves out the kernel's work.
"""

import asyncio
import re
import subprocess
from pathlib import Path

from tests.servers import Server
from tools.benchmarks.load import crowd
from tools.benchmarks.moves import cpu_a_request, empty_server
from tools.benchmarks.report import report

PLAYERS = 16


def instructions_a_request(server, output, warm_up, work):
    """`work` makes some requests, and returns how many."""
    options = ["-q", "--tool=callgrind", "--instr-atstart=no", f"--callgrind-out-file={output}"]
    server.command = ["valgrind", *options, *server.command]

    def control(option):
        command = ["callgrind_control", option, str(server.process.pid)]
        subprocess.run(command, capture_output=True, check=True)

    with server:
        warm_up()
        control("--instr=on")
        requests = work()
        control("--dump")
    return int(re.search(r"summary: (\d+)", Path(f"{output}.1").read_text())[1]) / requests


def run(folder):
    empty, monte = empty_server(), Server(f"sqlite:///{folder}/moves.db", rate_limit="1")

    def ask_the_empty_route():
        cpu_a_request(empty, PLAYERS, 100)
        return PLAYERS * 100

    def play(games, first_deal):
        return len(asyncio.run(crowd(monte.port, PLAYERS, games, first_deal)))

    route = instructions_a_request(empty, f"{folder}/empty", *[ask_the_empty_route] * 2)
    move = instructions_a_request(
        monte, f"{folder}/move", lambda: play(18, 50_000), lambda: play(3, 100_000)
    )
    report(f"a move: {move:,.0f} against {route:,.0f}", move / route, "×", at_most=10)
