"""The page and the API on one loopback port."""

import errno
import ipaddress
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from tactful.assistant.api import add_api
from tactful.assistant.guard import Guard
from tactful.assistant.library import Assistant
from tactful.assistant.terminal import say
from tactful.errors import InputError, TactfulError

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})


def create_app(assistant: Assistant, host: str = "127.0.0.1") -> FastAPI:
    from tactful.assistant.page import add_page

    app = FastAPIOffline(title="Tactful", version=version("tactful"), redoc_url=None)
    add_api(app, assistant)
    add_page(app, assistant)
    app.add_middleware(Guard, hosts=LOOPBACK_NAMES | {host})
    return app


def listen(host: str, port: int) -> socket.socket:
    address = None
    with suppress(ValueError):
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    if not (address and address.is_loopback):
        raise InputError(
            f"Tactful has no login, so it will not listen on {host}.",
            "Use 127.0.0.1, and an SSH tunnel to reach it from another machine.",
        )
    try:
        family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        listener = socket.create_server((str(address), port), family=family)
    except OSError as error:
        reason = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise InputError(f"Port {port} {reason}.", "Pick another with --port.") from error
    # Connections inherit this. Without it, a small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(assistant: Assistant, listener: socket.socket, *, open_browser: bool) -> None:
    """Serve until interrupted. The page is up while the model is still on its way."""
    host, port = listener.getsockname()[:2]
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    config = uvicorn.Config(
        create_app(assistant, host),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    def load() -> None:
        try:
            assistant.load()
            say("Ready.", err=True)
        except TactfulError:
            time.sleep(3)  # Long enough for an open page to show why.
            server.should_exit = True

    say(f"Tactful is at {url} (Ctrl-C stops it).", err=True)
    threading.Thread(target=load, daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    with assistant:
        server.run([listener])
        if not (assistant.models.ready or assistant.models.failure):
            raise KeyboardInterrupt  # uvicorn keeps the one that stopped it to itself.
    if assistant.models.failure:
        raise assistant.models.failure
