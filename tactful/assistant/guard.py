"""What every request passes: who is calling, what they may reach, and how much they may send."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tactful.assistant.access import COOKIE, Access, NoTokenError
from tactful.assistant.api import PREFIX
from tactful.assistant.jobs import JOBS
from tactful.assistant.limits import MB, Limit, limit_for
from tactful.assistant.problems import error_response
from tactful.assistant.widget.assets import html
from tactful.errors import BusyError, TooLargeError

# Gradio's other routes store uploads, serve files, fetch URLs or keep a history of runs.
_ROUTES = re.compile(
    r"/(|config|theme\.css|favicon\.ico|manifest\.json|docs|openapi\.json|widget\.js|demo|frame)"
    rf"|{PREFIX}/(health|(?P<job>check|read|{'|'.join(JOBS)}))"
    r"|/(assets|static|svelte|static-offline-docs)/.*"
    r"|/gradio_api/(queue/(join|data)|heartbeat/\w+|cancel|reset|info|app_id|run/predict)/?"
)
# A script tag and an iframe cannot send a token. These two hold nothing, and can do nothing.
_WITHOUT_TOKEN = ("/widget.js", "/frame")
_PAGES = ("/", "/demo", "/docs")
# The browser itself then refuses to send anything to another machine.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._in_progress: Counter[str | None] = Counter()
        # Inside the check of the origin, and around the refusals that an allowed site should read.
        self._with_cors = CORSMiddleware(
            self._answer,
            allow_origins=sorted(access.origins),
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        try:
            self._access.check_source(Request(scope))
        except Exception as refusal:
            return await error_response(refusal)(scope, receive, send)
        await self._with_cors(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started = Request(scope), False
        path = scope["path"].removeprefix(scope.get("root_path", ""))

        async def marked(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(self._headers(path))
            await send(message)

        try:
            if response := self._sign_in(request, path):
                return await response(scope, receive, marked)
            if not (route := _ROUTES.fullmatch(path)):
                raise HTTPException(404)
            if path.startswith(PREFIX) and request.method != ("POST" if route["job"] else "GET"):
                raise HTTPException(405)  # Gradio, mounted at the root, would call it a 404.
            upload = request.headers.get("content-type", "").startswith("multipart/form-data")
            limit = limit_for(route["job"], upload=upload)
            with self._counted(route["job"], limit):
                await self._app(scope, _limited(request, receive, limit), marked)
        except Exception as error:  # Past here, uvicorn would log its words.
            response = error_response(error)
            if not started:
                await response(scope, receive, marked)

    def _sign_in(self, request: Request, path: str) -> Response | None:
        """A browser trades the token for a cookie. Any other caller sends it every time."""
        if not self._access.token or path in _WITHOUT_TOKEN:
            return None
        is_page = request.method == "GET" and path in _PAGES
        offered = request.query_params.get("token") if is_page else None
        if offered and self._access.is_token(offered):
            signed_in = RedirectResponse(f".{path}", 303)
            secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
            folder = request.scope.get("root_path") or "/"
            signed_in.set_cookie(
                COOKIE, self._access.cookie, path=folder, secure=secure, httponly=True
            )
            return signed_in
        try:
            self._access.check_token(request)
        except NoTokenError:
            if not (is_page and "text/html" in request.headers.get("accept", "")):
                raise
            message = NoTokenError(wrong=bool(offered)).message
            return HTMLResponse(html("sign_in", message=message), 401)
        return None

    @contextmanager
    def _counted(self, job: str | None, limit: Limit) -> Iterator[None]:
        if limit.at_once and self._in_progress[job] >= limit.at_once:
            raise BusyError("Too many of these requests are in progress.", "Try again shortly.")
        self._in_progress[job] += 1
        try:
            yield
        finally:
            self._in_progress -= Counter([job])

    def _headers(self, path: str) -> dict[str, str]:
        framers = ["'self'", *(sorted(self._access.origins) if path == "/frame" else ())]
        private = path.startswith((PREFIX, "/gradio_api"))
        return {
            "Content-Security-Policy": f"{_POLICY}; frame-ancestors {' '.join(framers)}",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            **({"Cache-Control": "no-store"} if private else {}),
        }


def _limited(request: Request, receive: Receive, limit: Limit) -> Receive:
    """A body that states its size is refused unread, and any other once it has passed the limit."""
    received = 0

    def check(size: int) -> None:
        if size > limit.body:
            raise TooLargeError(
                f"The request is over {limit.body // MB:,} MB.",
                f"Send less, or upload a large export as a file to {PREFIX}/read.",
            )

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(request.headers.get("content-length", 0)))
    return counting
