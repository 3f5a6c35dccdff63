"""The few things that the tests ask of a Selenium driver."""

import io

from PIL import Image
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.playing import LOOKING, in_batches

_NOTE_FAULTS = """
for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(name, (event) => {
        sessionStorage.faults = String(event.message ?? event.reason ?? event.violatedDirective);
    });
}
"""


class Tab:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.run = driver.execute_script

    def open(self, path):
        self.driver.get(self.url + path)
        self.run(_NOTE_FAULTS)

    def open_game(self, path, version):
        """Opens a table, and waits for the server's board: it first shows the game as last seen."""
        self.open(path)
        self.find(f'#board[data-version="{version}"]:not([data-blank])')

    def until(self, condition):
        wait = WebDriverWait(self.driver, 20, poll_frequency=0.03)
        return wait.until(lambda _: self.run(f"return {condition}"), condition)

    def find(self, selector):
        return self.until(f"document.querySelector({selector!r})")

    def click(self, selector):
        self.until(f"document.querySelector({selector!r})?.matches(':not([data-ui-arming])')")
        self.find(selector).click()

    def play(self, move):
        for name in move.split("-"):
            self.click(f'[data-move="{name}"], [data-card="{name}"]')

    def post(self, path, **fields):
        """Returns the path that it led to."""
        return self.driver.execute_async_script(
            """const [path, fields, done] = arguments;
            fetch(path, {method: "POST", body: new URLSearchParams(fields)})
                .then((reply) => done(new URL(reply.url).pathname));""",
            path,
            fields,
        )

    def store_moves(self, path, line):
        """Plays moves on the deal at that path, behind the page's back."""
        refused = self.driver.execute_async_script(
            """const [path, forms, done] = arguments;
            (async () => {
                for (const form of forms) {
                    const body = new URLSearchParams(form);
                    const reply = await fetch(path, {method: "POST", body, redirect: "manual"});
                    if (reply.type !== "opaqueredirect") return form;
                }
                return null;
            })().then(done, (error) => done(String(error)));""",
            f"{path}/moves",
            in_batches(line),
        )
        assert refused is None

    def resize(self, width, height):
        """Of the window, toolbar and all. It can't be much under 500 pixels wide."""
        self.driver.set_window_size(width, height)
        self.until(f"Math.abs(innerWidth - {width}) < 60 && Math.abs(innerHeight - {height}) < 200")

    def boxes(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])].map((element) => {
            const {x, y, width, height} = element.getBoundingClientRect();
            return [x, y, width, height].map(Math.round);
        })"""
        return self.run(script, selector)

    def settle(self):
        self.until("!document.getAnimations().some(({playState}) => playState === 'running')")
        # On a busy machine, layout can lag behind the clock until a frame is drawn.
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def picture(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def faults(self):
        return self.run(f"return ({LOOKING})()")
