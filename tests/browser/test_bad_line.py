"""A whole game through a proxy that delays, drops and mangles, in tabs that come and go."""

import random
from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from app.engine.game import Game
from tests.browser.playing import expect_board, showing, stored_log, tap_at_full_speed
from tests.lines import MONTE_CARLO, WINS, face_up
from tests.proxy import MISCHIEF


def expect_cards(page, cards):
    expect(showing(page)).to_have_count(len(cards), timeout=60_000)
    wanted = ", ".join(f'[data-card="{name}"]:visible' for name in cards)
    if wanted:
        expect(page.locator(wanted)).to_have_count(len(cards), timeout=60_000)


def with_second_thoughts(line, draw):
    """Undo and redo are the actions that would do harm if they were played twice."""
    for number, move in enumerate(line, 1):
        yield move
        if 2 < number < len(line) and draw.random() < 0.12:
            depth = draw.randint(1, 3)
            yield from ["undo"] * depth + ["redo"] * depth


def slips_in(game):
    """What the rules refuse: a pair that doesn't touch, or consolidating with no gap."""
    cards = sorted(face_up(game.state))
    pairs = [f"{one}-{other}" for one, other in combinations(cards, 2) if one[0] == other[0]]
    return [move for move in (*pairs[:3], "stock") if move not in game.legal]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_move_is_stored_exactly_once(new_page, proxy, seed):
    player, network, met = random.Random(seed), random.Random(-seed - 1), Counter()
    deal, line = WINS[seed]
    actions = list(with_second_thoughts(line, player))
    path = f"/monte-carlo/{deal}"

    def misbehave(request, forward):
        is_a_page = request.headers["sec-fetch-mode"] == "navigate" or request.path == "/healthz"
        if not request.path.startswith(path) or network.random() < 0.55:
            return forward()
        # A page that is lost or mangled can't be played on at all, so pages are only slow.
        name = "a slow reply" if is_a_page else network.choice(list(MISCHIEF))
        met[name] += 1
        return MISCHIEF[name](forward, network.random())

    page = new_page(base_url=proxy.url, reduced_motion="reduce", service_workers="block")
    page.goto(path)
    if seed % 2:  # as on plain http, where two tabs can't take turns
        page.context.add_init_script("delete Navigator.prototype.locks")
    proxy.handle = misbehave
    game, context = Game.replay(MONTE_CARLO, deal), page.context
    clumsy = random.Random(100 + seed)
    for action in actions:
        if clumsy.random() < 0.4 and (slips := slips_in(game)):
            tap_at_full_speed(page, [clumsy.choice(slips)])
            page.keyboard.press("Escape")  # puts back the card that the slip left picked
            met["slips"] += 1
        tap_at_full_speed(page, [action])
        game = game.play(action)
        chance = player.random()
        if chance < 0.12:
            page.reload()
        elif chance < 0.24:
            page.close()
            if chance < 0.18 and not context.pages:
                context.new_page().goto("/privacy")  # stays open, and sends moves too
            page = context.new_page()
            page.goto(path)
        met["reloads and closed tabs"] += chance < 0.24
        if player.random() < 0.3 or chance < 0.24:
            expect_cards(page, face_up(game.state))

    expect(page.locator("#board")).to_have_attribute("data-status", "won", timeout=60_000)
    expect_board(page, "version", len(actions))
    assert stored_log(page, deal) == actions
    expect(page.locator("#figures")).to_contain_text("1 played")
    assert len(met) > 8 and met["reloads and closed tabs"] > 3 and met["slips"] > 5
