"""The errors a user can meet. Each says what happened and what to do."""


class TactfulError(Exception):
    """Anything that Tactful reports as one line instead of a traceback."""

    status = 500

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.message = message
        self.hint = hint


class InputError(TactfulError, ValueError):
    """The request, or a file that the user supplied, cannot be used."""

    status = 422


class TooLargeError(InputError):
    """The input is past a stated limit."""

    status = 413


class ModelError(TactfulError):
    """The model could not be fetched, loaded or run."""

    status = 503


class LoadingError(ModelError):
    """The model is still on its way."""

    def __init__(self, doing: str, share: float | None) -> None:
        super().__init__(f"{doing}…", "Try again shortly.")
        self.share = share


class ForbiddenError(TactfulError):
    """The request came from somewhere that may not use the server."""

    status = 403


class BusyError(TactfulError):
    """The queue in front of the model is full."""

    status = 429


class CancelledError(TactfulError):
    """The caller stopped the job."""

    status = 499

    def __init__(self) -> None:
        super().__init__("Stopped.")
