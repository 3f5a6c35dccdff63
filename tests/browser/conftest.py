import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.proxy import Proxy
from tests.servers import Server

NO_CHROMIUM = (
    "Chromium (apt install chromium-headless-shell, run `.venv/bin/playwright install chromium`, "
    "or set MONTE_TEST_CHROMIUM to its path)"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FEATURES_OFF = [
    # Each of these starts a renderer for every new player, or rebuilds one for every page.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    "RenderDocument",
    # This list replaces Playwright's, which keeps input reliable and Chromium from calling home.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("DestroyProfileOnBrowserClose", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
    *("PaintHolding", "ThirdPartyStoragePartitioning", "LensOverlay", "MediaRouter"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Fewer processes pass fewer messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    f"--disable-features={','.join(FEATURES_OFF)}",
]


def find_chromium(playwright):
    # The headless shell is the same engine without the windows, and is quicker.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    paths = [os.environ.get("MONTE_TEST_CHROMIUM"), *map(shutil.which, names)]
    paths.append(playwright.chromium.executable_path)
    return next((path for path in paths if path and Path(path).exists()), None)


# Not for the session: Playwright's event loop must be gone before the async tests run.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    if not (path := find_chromium(playwright)):
        pytest.skip(NO_CHROMIUM)
    return playwright.chromium.launch(executable_path=path, args=QUIET + LEAN)


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('browser') / 'monte.db'}") as server:
        yield server


@pytest.fixture
def new_page(chromium, server, full, request):
    """Opens a page as another player. A script error or a policy violation fails the test."""
    contexts, faults = [], []
    is_lively = full and request.node.get_closest_marker("lively")

    def make(size=(1366, 768), **options):
        viewport = {"width": size[0], "height": size[1]}
        options.setdefault("base_url", server.url)
        if not is_lively:  # both are slow, so only the tests that they bear on have them
            options = {"reduced_motion": "reduce", "service_workers": "block"} | options
        contexts.append(chromium.new_context(viewport=viewport, **options))
        context = contexts[-1]
        context.set_default_timeout(15_000)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", lambda say: "Security Policy" in say.text and faults.append(say.text))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def proxy(server):
    with Proxy(server) as proxy:
        yield proxy


@pytest.fixture
def phone(new_page, proxy):
    """A page with the service worker, behind the proxy."""
    return new_page((360, 640), base_url=proxy.url, service_workers="allow", timezone_id="UTC")
