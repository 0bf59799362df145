"""What keeps the server private: who may call it, what they may reach, how much they may send."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tactful.assistant.api import PREFIX, error_response
from tactful.errors import ForbiddenError, TactfulError, TooLargeError

MAX_BODY = 64 * 2**20
MAX_UPLOAD = 2 * 2**30  # A zip's media count here, though they are never unpacked.
# Gradio's other routes store uploads, serve files, fetch URLs or keep a history of runs.
_ROUTES = re.compile(
    r"/(|config|theme\.css|favicon\.ico|manifest\.json|docs|openapi\.json)"
    r"|/api/v1/(health|suggest|rewrite|check|read)"
    r"|/(assets|static|svelte|static-offline-docs)/.*"
    r"|/gradio_api/(queue/(join|data)|heartbeat/\w+|cancel|reset|info|app_id|run/predict)/?"
)
_HEADERS = {
    # The browser itself then refuses to send anything to another machine.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'self'; form-action 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: frozenset[str]) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        headers = Headers(scope=scope)
        limit = MAX_UPLOAD if scope["path"] == f"{PREFIX}/read" and _is_form(headers) else MAX_BODY
        too_large = TooLargeError(
            f"The request is over {limit // 2**20:,} MB.",
            f"Upload a large export as a file to {PREFIX}/read, or export it without media.",
        )
        refusal: TactfulError | HTTPException | None = self._refusal(headers)
        if not refusal and not _ROUTES.fullmatch(scope["path"]):
            refusal = HTTPException(404)
        if not refusal and int(headers.get("content-length", 0)) > limit:
            refusal = too_large
        if refusal:
            return await error_response(refusal)(scope, receive, send)
        received = 0

        async def limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large.message.rstrip("."))
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await self._app(scope, limited, marked)

    def _refusal(self, headers: Headers) -> ForbiddenError | None:
        host = headers.get("host", "").lower()
        if re.sub(r":\d+$", "", host).strip("[]") not in self._hosts:
            return ForbiddenError("That host name is not this server's.", "Use 127.0.0.1.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return ForbiddenError("Another site may not call Tactful.", "Use its own page.")
        return None


def _is_form(headers: Headers) -> bool:
    return headers.get("content-type", "").startswith("multipart/form-data")
