"""The page, the API and the widget on one port."""

import asyncio
import errno
import ipaddress
import socket
import threading
import time
import webbrowser
from importlib.metadata import version
from types import FrameType
from urllib.parse import urlencode

import uvicorn
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from tactful.assistant.access import Access
from tactful.assistant.api import add_api
from tactful.assistant.cli.terminal import say
from tactful.assistant.guard import Guard
from tactful.assistant.library import Assistant
from tactful.assistant.widget.routes import add_widget
from tactful.errors import InputError, TactfulError

SHORTEST_TOKEN = 16


def create_app(assistant: Assistant, access: Access | None = None) -> FastAPI:
    from tactful.assistant.page import add_page

    access = access or Access()
    app = FastAPIOffline(title="Tactful", version=version("tactful"), redoc_url=None)
    add_api(app, assistant)
    add_widget(app, assistant, access.origins)
    add_page(app, assistant)
    app.add_middleware(Guard, access=access)
    return app


def listen(host: str, port: int, token: str | None = None) -> socket.socket:
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError as error:
        raise InputError(
            f"{host} is not an IP address.",
            "Use 127.0.0.1, or 0.0.0.0 for every network, and give a name to --allow-host.",
        ) from error
    if not address.is_loopback and len(token or "") < SHORTEST_TOKEN:
        raise InputError(
            f"Other machines could reach {host}, so it needs a token.",
            f"Set TACTFUL_TOKEN to {SHORTEST_TOKEN} or more random characters, or use 127.0.0.1.",
        )
    try:
        family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        listener = socket.create_server((str(address), port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise InputError(f"{host} is not this machine's address.", "Check --host.") from error
        reason = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise InputError(f"Port {port} {reason}.", "Pick another with --port.") from error
    # Connections inherit this. Without it, a small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn would raise the signal again, and SIGTERM would then skip closing the models."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up on everyone, which stops their jobs just as their own hanging up would."""
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)
        await super().shutdown(sockets)


def serve(
    assistant: Assistant,
    listener: socket.socket,
    access: Access | None = None,
    *,
    open_browser: bool,
) -> None:
    """Serve until interrupted. The page is up while the model is still on its way."""
    access = access or Access()
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    config = uvicorn.Config(
        create_app(assistant, access),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    server = _Server(config)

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
        link = f"{url}/?{urlencode({'token': access.token})}" if access.token else url
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    with assistant:
        server.run([listener])
        if failure := assistant.models.failure:
            raise failure
        if not assistant.models.ready:
            raise KeyboardInterrupt  # The command then leaves without waiting for a download.
