"""Any error as the API reports it, and as the log may know it."""

import logging
import traceback
from typing import Any

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tactful.chats import SeveralChatsError
from tactful.engine.requests import input_error
from tactful.errors import BusyError, CancelledError, LoadingError, TactfulError

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, BusyError.status: {"Retry-After": "5"}}


def explained(error: Exception) -> TactfulError:
    """A fault in Tactful is logged by its kind and place alone: its words could quote a message."""
    if isinstance(error, TactfulError):
        return error
    if isinstance(error, RequestValidationError):
        return input_error(error.errors())
    if isinstance(error, ClientDisconnect):
        return CancelledError()
    if isinstance(error, HTTPException):
        if isinstance(error.__cause__, TactfulError):  # FastAPI wraps what reading a body raises.
            return error.__cause__
        refusal = TactfulError(f"{error.detail.rstrip('.')}.", "The routes are described at /docs.")
        refusal.status = error.status_code
        return refusal
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("tactful").error("Unexpected %s:\n%s", type(error).__name__, place)
    return TactfulError("Something went wrong in Tactful.", "The server's terminal says where.")


def problem(error: TactfulError) -> dict[str, Any]:
    fields: dict[str, Any] = {"message": error.message, "hint": error.hint}
    if isinstance(error, SeveralChatsError):
        fields["chats"] = error.chats
    if isinstance(error, LoadingError):
        fields |= {"loading": True, "share": error.share}
    return {"error": fields}


def error_response(error: Exception) -> JSONResponse:
    known = explained(error)
    return JSONResponse(problem(known), known.status, _HEADERS.get(known.status))
