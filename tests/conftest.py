import os
import threading
import time

import pytest
import uvicorn
from hypothesis import settings
from scripted import ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.runtimes import loading

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.startswith("TACTFUL_") and name != "TACTFUL_CACHE_DIR":
            monkeypatch.delenv(name)


@pytest.fixture
def runtime():
    return ScriptedRuntime()


@pytest.fixture
def assistant(runtime):
    with Assistant(backend=runtime, sensor=scripted_sensor) as assistant:
        yield assistant


@pytest.fixture
def vision(monkeypatch):
    """A vision model that always sees a kite. Gives the frames of each call."""
    shown = []

    def see(frames, question, lead, cancel):
        shown.append(frames)
        return ["A photograph of a kite, a field, a field, a"] * len(frames)

    def load(settings, progress):
        progress("Downloading", 0.5)
        return see

    monkeypatch.setattr(loading, "load_vision", load)
    return shown


class Served:
    """A real server on a free loopback port, with a runtime that each test may re-script."""

    def __init__(self):
        from tactful.assistant.server import create_app, listen

        self.runtime = ScriptedRuntime()
        self.assistant = Assistant(backend=self.runtime, sensor=scripted_sensor, queue=8)
        listener = listen("127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            create_app(self.assistant), log_level="warning", timeout_graceful_shutdown=1
        )
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        while not self.server.started:
            time.sleep(0.02)


@pytest.fixture(scope="session")
def _server():
    served = Served()
    yield served
    served.server.should_exit = True
    served.thread.join(10)


@pytest.fixture
def served(_server):
    _server.runtime.__init__()
    _server.assistant.models._vision = None
    _server.assistant.models.forget()
    _server.assistant.load()
    _server.runtime.__init__()
    yield _server
    _server.runtime.hold = False
