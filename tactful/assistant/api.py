"""The HTTP API: each route hands its request to the library and presents what comes back."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field, create_model
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from tactful.assistant.jobs import JOBS, Kind
from tactful.assistant.library import Assistant
from tactful.assistant.stream import Stream
from tactful.chats import Conversation, SeveralChatsError
from tactful.engine import requests
from tactful.engine.results import Check
from tactful.errors import BusyError, InputError, LoadingError, TactfulError

PREFIX = "/api/v1"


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
            return {"status": "ready", "model": assistant.settings.model}
        raise models.failure or LoadingError(*models.doing)

    for name, kind in JOBS.items():
        _add_job(router, assistant, name, kind)

    @router.post("/check")
    def check(body: requests.CheckRequest) -> Check:
        """How hostile a draft is, and which words make it so."""
        return assistant.check(body.text)

    @router.post("/read", response_model=Conversation, openapi_extra={"requestBody": _READ_BODY})
    async def read(request: Request) -> Response:
        """Who said what in pasted text or an uploaded export."""
        if request.headers.get("content-type", "").startswith("multipart/form-data"):
            # A large upload spills to a nameless file, which is gone when the form is closed.
            async with request.form(max_files=1, max_fields=2) as form:
                file, chat = form.get("file"), str(form.get("chat") or "") or None
                if not isinstance(file, UploadFile):
                    raise InputError("No file was uploaded.", 'Send it in a field named "file".')
                return _json(await to_thread.run_sync(assistant.read, file.file, chat))
        body = requests.ReadRequest.from_json(await request.body())
        return _json(await to_thread.run_sync(assistant.read, body.text, body.chat))

    app.include_router(router)
    for fault in (TactfulError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(fault, lambda _, error: error_response(error))


def _add_job(router: APIRouter, assistant: Assistant, name: str, kind: Kind) -> None:
    model: Any = create_model(f"{name.title()}Body", __base__=(Streamable, kind.request))

    @router.post(f"/{name}", name=name, description=kind.about, response_model=kind.result)
    async def run(body: model, request: Request) -> Response:
        return await _run(assistant, body, request)


async def _run(assistant: Assistant, body: Any, request: Request) -> Response:
    stream = await to_thread.run_sync(assistant.start, body)
    watch = asyncio.create_task(_cancel_on_hang_up(request, stream))
    if body.stream:
        events = _server_sent(stream, watch)
        return StreamingResponse(events, 200, {"Cache-Control": "no-store"}, "text/event-stream")
    try:
        return _json(await to_thread.run_sync(stream.result, abandon_on_cancel=True))
    finally:
        watch.cancel()


async def _cancel_on_hang_up(request: Request, stream: Stream[Any]) -> None:
    try:
        while (await request.receive())["type"] != "http.disconnect":
            pass
    finally:
        stream.cancel()


async def _server_sent(stream: Stream[Any], watch: asyncio.Task[None]) -> AsyncIterator[str]:
    events = iter(stream)
    try:
        while event := await to_thread.run_sync(next, events, None, abandon_on_cancel=True):
            yield f"event: {event.type}\ndata: {event.model_dump_json()}\n\n"
    except TactfulError as error:
        yield f"event: error\ndata: {json.dumps({'type': 'error', **_problem(error)})}\n\n"
    finally:
        watch.cancel()


def _json(result: BaseModel) -> Response:
    return Response(result.model_dump_json(), media_type="application/json")


def _problem(error: TactfulError) -> dict[str, Any]:
    problem: dict[str, Any] = {"message": error.message, "hint": error.hint}
    if isinstance(error, SeveralChatsError):
        problem["chats"] = error.chats
    if isinstance(error, LoadingError):
        problem |= {"loading": True, "share": error.share}
    return {"error": problem}


def error_response(error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        error = requests.input_error(error.errors())
    if isinstance(error, HTTPException):
        problem = TactfulError(f"{error.detail}.", "The routes are described at /docs.")
        return JSONResponse(_problem(problem), error.status_code)
    if not isinstance(error, TactfulError):
        error = TactfulError("Something went wrong in Tactful.", "The server's terminal says what.")
    headers = {"Retry-After": "5"} if isinstance(error, BusyError) else None
    return JSONResponse(_problem(error), error.status, headers)
