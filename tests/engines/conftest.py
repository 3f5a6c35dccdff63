"""WebKit and Firefox, through Selenium: Playwright drives only its own builds of them."""

import os
import shutil
import signal
import subprocess
import uuid
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.playing import HAS_WORKER
from tests.engines.driving import Tab
from tests.servers import Server


def programs(*names, install):
    found = list(map(shutil.which, names))
    if not all(found):
        pytest.skip(f"{' and '.join(names)} ({install})")
    return found


@contextmanager
def screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def webkit():
    driver, xvfb = programs("WebKitWebDriver", "Xvfb", install="apt install webkit2gtk-driver xvfb")
    with screen(xvfb) as display:
        # Xvfb has no graphics card, and imitating one is slower than drawing directly.
        env = os.environ | {"DISPLAY": display, "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        service = WebKitService(driver, env=env, popen_kw={"start_new_session": True})
        try:
            with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as it:
                yield it
        finally:  # its helper processes can outlive it
            with suppress(ProcessLookupError):
                os.killpg(service.process.pid, signal.SIGKILL)


@contextmanager
def firefox():
    name = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    driver, program = programs("geckodriver", name, install="the driver is on conda-forge")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    # It would otherwise call home as it starts.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    # And keep spare processes ready, which nothing here needs.
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("fission.autostart", False)
    # It draws in software here, so each frame is dear.
    options.set_preference("layout.frame_rate", 20)
    with webdriver.Firefox(options=options, service=FirefoxService(driver)) as it:
        yield it


# A group stays in one test process, so that each browser starts once.
@pytest.fixture(
    scope="package",
    params=[
        pytest.param(start, id=start.__name__, marks=pytest.mark.xdist_group(start.__name__))
        for start in (webkit, firefox)
    ],
)
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as driver:
            yield driver


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('engines') / 'monte.db'}") as server:
        yield server


@pytest.fixture
def tab(driver, server):
    """A new player. A script error or a policy violation fails the test.

    Each has a host name of its own. Deleting cookies is not enough: a late reply brings them back.
    """
    tab = Tab(driver, f"http://player-{uuid.uuid4().hex[:8]}.localhost:{server.port}")
    tab.resize(1200, 850)
    tab.open("/privacy")
    tab.until(HAS_WORKER)
    yield tab
    assert tab.run("return sessionStorage.faults ?? null") is None
