"""Ten games with the server stopped, in any browser, and the same ten played online."""

import json
import re
import time
from datetime import datetime
from random import Random

from app.engine.catalogue import GAMES
from app.engine.game import Game
from tests.browser.playing import HAS_WORKER, is_stocked
from tests.building_lines import greedy_move

SEEDED = "import random, secrets; secrets.randbelow = random.Random(28).randrange\n"
PLAN = [
    "/monte-carlo/new",
    "/klondike/new",
    "/monte-carlo/daily",
    "/la-belle-lucie/new",
    "/nestor/new",
    "/klondike-3/daily",
    "/thirteens/new",
    "/monte-carlo/new",
    "/nestor/daily",
    "/thirteens/new",
]
_LONGEST = 70  # actions, after which a game is given up
_ANY_DEAL = {"level": "any"}  # or the server would spend most of the test on finding spare deals
_POST = """async ([url, fields]) => {
    await fetch(url, {method: "POST", body: new URLSearchParams(fields), redirect: "manual"});
}"""

# Makes each action by its buttons, after a slip or two, and returns the cards that are in view.
PLAY = """async (actions) => {
    const one = (selector) => document.querySelector(selector);
    const card = (name) => one(`[data-card="${name}"]`);
    const key = (element, key) => element.dispatchEvent(
        new KeyboardEvent("keydown", {key, bubbles: true}));
    const buttons = (action) => {
        if (["restart", "resign"].includes(action)) return [one(`#ask-${action} [data-action]`)];
        if (/^[a-z]/.test(action)) return [one(`[data-move="${action}"]`)];
        if (!action.includes(">")) return action.split("-").map(card);
        const [name, to] = action.split(">");
        key(card(name), " ");
        const pile = to === "home" ? `.foundation.${name[1]}` : `[data-stack="${to}"]`;
        return [card(to) ?? one(`${pile} > :last-child`)];
    };
    let sent = [];
    one("#game").addEventListener("sent", ({detail}) => sent.push(detail));
    for (const action of actions) {
        one("[data-covered], [data-down], .grid > [data-card]:not([data-moves])")?.click();
        key(document.body, "Escape");
        // A second press of the stock is ignored for a moment, as half of a double tap.
        const end = Date.now() + 10_000;
        for (sent = []; !sent.length; await new Promise((go) => setTimeout(go))) {
            if (Date.now() > end) return `${action} was never sent`;
            buttons(action).forEach((button) => button.click());
        }
        if (`${sent}` !== action) return `${sent} was sent for ${action}`;
    }
    return [...document.querySelectorAll("[data-card]")].map((it) => it.dataset.card).sort();
}"""
IS_READY = "document.readyState === 'complete' && !!document.querySelector('#cards [tabindex]')"


def actions_for(game, chance):
    """Greedy play with second thoughts. A long game is given up."""
    while game.legal:
        if game.version >= _LONGEST and not game.rules.finishing_moves(game.state):
            action = "resign"
        elif game.rules.finishing_moves(game.state):
            action = "finish"
        elif game.can_redo and chance.random() < 0.7:
            action = "redo"
        elif game.can_undo and chance.random() < 0.08:
            action = "restart" if game.version < 5 else "undo"
        else:
            action = greedy_move(game) if game.rules.foundations else game.legal[0]
        game = game.play(action)
        yield action, game


def in_view(game):
    piles = zip(game.rules.piles, game.rules.view(game.state).piles, strict=True)
    shown = (cards[-pile.shows :] for pile, cards in piles if pile.shows)
    return sorted(card for cards in shown for card in cards if card != "??")


def without_times(record):
    if isinstance(record, dict):
        is_time = re.compile(r"seconds|(^|_)at$|fastest").search
        return {key: without_times(value) for key, value in record.items() if not is_time(key)}
    return list(map(without_times, record)) if isinstance(record, list) else record


def play_ten_games(browser, server):
    """`browser` has open(path), until(condition), call(function, argument) and restart()."""
    browser.open("/privacy")
    browser.until(HAS_WORKER)
    browser.call(_POST, ["/preferences", _ANY_DEAL])
    for slug in dict.fromkeys(address.split("/")[1] for address in PLAN):
        browser.open(f"/{slug}/1")
        browser.until(is_stocked(slug))
    server.kill()
    stopped_at = time.time()
    played = []
    for number, address in enumerate(PLAN):
        browser.open(address)
        browser.until(IS_READY)
        path = browser.call("async () => location.pathname", None)
        rules, deal = GAMES[path.split("/")[1]], int(path.split("/")[2])
        start = Game.replay(rules, deal)
        actions, games = zip(*actions_for(start, Random(number)), strict=True)
        half = len(actions) // 2
        halfway = in_view((start, *games)[half])
        assert browser.call(PLAY, actions[:half]) == halfway
        if number % 4 == 1:
            browser.restart()
        # A game of one move has not begun yet, so only its own address leads to it.
        browser.open(["/", path, f"/{rules.slug}"][number % 3] if half else path)
        browser.until(IS_READY)
        assert browser.call(PLAY, []) == halfway, (number, path, actions[:half])
        assert browser.call(PLAY, actions[half:]) == in_view(games[-1])
        browser.until("!!document.querySelector('[data-foreseen]:not([hidden])')")
        played.append((path, actions))

    finished_at = time.time()
    server.start()
    browser.open("/privacy")
    browser.until("!Object.keys(localStorage).some((key) => key.startsWith('move:'))")
    download = "async (url) => (await fetch(url)).text()"
    record = _once_rated(lambda: json.loads(browser.call(download, _RECORD)))
    assert len({path for path, _ in played}) == len(record["games"]) == len(PLAN)
    # They are dated by when they were played, give or take a second's rounding and a slow request.
    ended = [datetime.fromisoformat(game["result"]["at"]).timestamp() for game in record["games"]]
    assert ended == sorted(ended) and stopped_at - 1 < ended[0] < finished_at
    ours, online = without_times(record), without_times(_record_online(server, played))
    # Whether a loss has its cause yet, and became a puzzle, depends on how soon the coach answered.
    for game, twin in zip(ours.pop("games"), online.pop("games"), strict=True):
        assert game | _UNREVIEWED == twin | _UNREVIEWED
    for part in (ours.keys() | online.keys()) - {"exercises"}:
        assert ours[part] == online[part], part


_RECORD = "/record/monte.json"
_UNREVIEWED = {"cause": None, "mistake": None}


def _once_rated(download):
    """The record, once all its games have been rated. Each download waits a little for that."""
    for _ in range(40):
        record = download()
        if not any(rating["games_waiting"] for rating in record["ratings"].values()):
            return record
    raise AssertionError(f"Still to be rated: {record['ratings']}")


def _record_online(server, played):
    with server.client() as client:
        client.post("/preferences", data=_ANY_DEAL, follow_redirects=False)
        for path, actions in played:
            for action in actions:
                route = action if action in ("restart", "resign") else "moves"
                reply = client.post(
                    f"{path}/{route}", data={"move": action}, follow_redirects=False
                )
                assert reply.status_code == 303
        return _once_rated(lambda: client.get(_RECORD).json())
