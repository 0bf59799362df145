"""The HTTP API: each route hands its request to the library and presents what comes back."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, create_model
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from tactful.assistant.jobs import JOBS, Kind
from tactful.assistant.library import Assistant
from tactful.assistant.limits import check_conversation
from tactful.assistant.problems import error_response, explained, problem
from tactful.assistant.stream import Stream
from tactful.chats import Conversation
from tactful.engine import requests
from tactful.engine.events import Event
from tactful.engine.results import Check
from tactful.errors import InputError, LoadingError, TactfulError

PREFIX = "/api/v1"
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # nginx would hold the events back.
_WITH_TURNS = (requests.ConversationRequest, requests.RewriteRequest, requests.ScoreRequest)
T = TypeVar("T")


class Streamable(BaseModel):
    stream: bool = Field(False, description="Answer with server-sent events.")


class Problem(BaseModel):
    message: str
    hint: str


class ErrorBody(BaseModel):
    error: Problem


_READ_BODY = {
    "content": {
        "application/json": {"schema": requests.ReadRequest.model_json_schema()},
        "multipart/form-data": {
            "schema": {
                "type": "object",
                "required": ["file"],
                "properties": {
                    "file": {"type": "string", "format": "binary"},
                    "chat": {"type": "string"},
                },
            }
        },
    }
}


def add_api(app: FastAPI, assistant: Assistant) -> None:
    errors: dict[int | str, Any] = {"4XX": {"model": ErrorBody}, "5XX": {"model": ErrorBody}}
    router = APIRouter(prefix=PREFIX, responses=errors)

    @router.get("/health")
    async def health() -> dict[str, str]:
        """503 until the model is loaded and warm."""
        models = assistant.models
        if models.ready:
            return {"status": "ready", "model": assistant.models.choice.model}
        raise models.failure or LoadingError(*models.doing)

    for name, kind in JOBS.items():
        _add_job(router, assistant, name, kind)

    @router.post("/check")
    async def check(body: requests.CheckRequest) -> Check:
        """How hostile a draft is, and which words make it so."""
        return await _in_thread(assistant.check, body.text)

    def turns_in(source: Any, chat: str | None) -> Response:
        return _json(assistant.read(source, chat))

    @router.post("/read", response_model=Conversation, openapi_extra={"requestBody": _READ_BODY})
    async def read(request: Request) -> Response:
        """Who said what in pasted text or an uploaded export."""
        if request.headers.get("content-type", "").startswith("multipart/form-data"):
            # A large upload spills to a nameless file, which is gone when the form is closed.
            async with request.form(max_files=1, max_fields=2) as form:
                file, chat = form.get("file"), str(form.get("chat") or "") or None
                if not isinstance(file, UploadFile):
                    raise InputError("No file was uploaded.", 'Send it in a field named "file".')
                return await _in_thread(turns_in, file.file, chat)
        body = requests.ReadRequest.from_json(await request.body())
        return await _in_thread(turns_in, body.text, body.chat)

    app.include_router(router)
    for fault in (TactfulError, RequestValidationError, HTTPException):
        app.add_exception_handler(fault, lambda _, error: error_response(error))


def _add_job(router: APIRouter, assistant: Assistant, name: str, kind: Kind) -> None:
    model: Any = create_model(f"{name.title()}Body", __base__=(Streamable, kind.request))

    @router.post(f"/{name}", name=name, description=kind.about, response_model=kind.result)
    async def run(body: model, request: Request) -> Response:
        return await _run(assistant, body, request)


async def _run(assistant: Assistant, body: Any, request: Request) -> Response:
    if isinstance(body, _WITH_TURNS):
        check_conversation(body.turns or [], body.text or "")
    stream = await _in_thread(assistant.start, body)
    watch = asyncio.create_task(_cancel_on_hang_up(request, stream))
    with ExitStack() as watching:
        watching.callback(watch.cancel)
        if not body.stream:
            return _json(await _in_thread(stream.result))
        events = iter(stream)
        # A rewrite joins the queue late, and a full queue should still be a status.
        if isinstance(body, requests.RewriteRequest):
            events = chain([await _in_thread(next, events)], events)
        watching.pop_all()
    return StreamingResponse(_server_sent(events, watch), 200, _UNBUFFERED, "text/event-stream")


async def _in_thread(call: Callable[..., T], *arguments: Any) -> T:
    """Not in the shared pool, where requests that wait for the model would hold up the rest."""
    alone = CapacityLimiter(1)
    return await to_thread.run_sync(call, *arguments, abandon_on_cancel=True, limiter=alone)


async def _cancel_on_hang_up(request: Request, stream: Stream[Any]) -> None:
    try:
        while (await request.receive())["type"] != "http.disconnect":
            pass
    finally:
        stream.cancel()


async def _server_sent(events: Iterator[Event], watch: asyncio.Task[None]) -> AsyncIterator[str]:
    try:
        while event := await _in_thread(next, events, None):
            yield f"event: {event.type}\ndata: {event.model_dump_json()}\n\n"
    except Exception as error:
        data = json.dumps({"type": "error", **problem(explained(error))})
        yield f"event: error\ndata: {data}\n\n"
    finally:
        watch.cancel()


def _json(result: BaseModel) -> Response:
    return Response(result.model_dump_json(), media_type="application/json")
