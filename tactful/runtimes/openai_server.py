"""An OpenAI-compatible server: its requests, their retries, and errors that name it."""

import logging
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2
import openai

from tactful.errors import CancelledError, ModelError
from tactful.runtimes.protocol import Usage
from tactful.settings import Settings

Json = dict[str, Any]
RETRIES = 3
CONNECT_SECONDS = 5


class RefusedError(ModelError):
    """The server will not take the request as it stands."""


@dataclass
class Answer:
    text: str = ""
    end: str | None = None
    reasoned: bool = False
    """The server sent thinking in a field of its own."""
    first_tokens: dict[str, float] = field(default_factory=dict)
    """The probabilities of the likeliest first tokens, if they were asked for and given."""


class ChatServer:
    """Any number of threads may ask; `settings.parallel` requests are in flight at most."""

    def __init__(self, settings: Settings) -> None:
        logging.getLogger("openai").setLevel(logging.WARNING)  # Below this it logs the messages.
        self.name = f"The server at {settings.server}"
        self.usage = Usage()
        self._key = settings.api_key.get_secret_value() if settings.api_key else ""
        self._timeout = settings.timeout
        self._slots, self._counting = threading.Semaphore(settings.parallel), threading.Lock()
        # llama-server drops a connection after a stream without saying so, and without TLS a new
        # one costs little.
        reused = settings.parallel if str(settings.base_url).startswith("https:") else 0
        self._client = openai.OpenAI(
            base_url=settings.base_url,
            api_key=self._key or "none",  # Left out, OPENAI_API_KEY would go to any server.
            max_retries=RETRIES,
            timeout=httpx2.Timeout(settings.timeout, connect=CONNECT_SECONDS),
            # A proxy must not see what is meant for this machine, and redirects are not followed.
            http_client=httpx2.Client(
                trust_env=bool(settings.remote),
                limits=httpx2.Limits(max_keepalive_connections=reused),
            ),
        )

    def models(self) -> list[str]:
        """Empty where the server does not list them."""
        with self._explained():
            try:
                listed: Any = self._client.get("/models", cast_to=object)
            except (openai.NotFoundError, openai.PermissionDeniedError):
                return []
            return [model["id"] for model in listed["data"] or []]

    def ask(self, request: Json, enough: Callable[[str], bool], cancel: threading.Event) -> Answer:
        """The whole answer, or as much as is `enough`. One that is cut off is asked for again."""
        with self._slots, self._explained():
            for _ in range(RETRIES):
                if cancel.is_set():
                    raise CancelledError
                answer = self._stream(request, enough, cancel)
                if answer.end:
                    return answer
        raise ModelError(
            f"{self.name} broke off its answer {RETRIES} times.",
            "Check the server's log, and any proxy in front of it.",
        )

    def close(self) -> None:
        self._client.close()

    def _stream(
        self, request: Json, enough: Callable[[str], bool], cancel: threading.Event
    ) -> Answer:
        answer = Answer()
        chunks = self._client.post(
            "/chat/completions",
            body=request | {"stream": True},
            cast_to=object,
            stream=True,
            stream_cls=openai.Stream[Json],
        )
        with chunks:
            try:
                for chunk in chunks:
                    if cancel.is_set():
                        raise CancelledError
                    self._count(chunk.get("usage"))
                    for choice in chunk.get("choices") or []:
                        _take(choice, answer)
                    if not answer.end and enough(answer.text):
                        answer.end = "stop"
                        break
            except (openai.APITimeoutError, httpx2.TimeoutException):
                raise
            except (openai.APIError, httpx2.TransportError):
                pass  # Unless its end had come, the answer now counts as cut off.
        return answer

    def _count(self, usage: Json | None) -> None:
        if usage:
            cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
            with self._counting:
                self.usage.read += (usage.get("prompt_tokens") or 0) - cached
                self.usage.written += usage.get("completion_tokens") or 0

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """No error is chained: a traceback would print what the server said, key and all."""
        try:
            yield
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise ModelError(
                f"{self.name} did not answer in time.",
                f"Check that it is running, or raise TACTFUL_TIMEOUT from {self._timeout:g} s.",
            ) from None
        except (openai.APIConnectionError, httpx2.TransportError):
            raise ModelError(
                f"{self.name} could not be reached.", "Start it, or check --base-url."
            ) from None
        except (openai.APIError, ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(
                f"{self.name} does not answer as an OpenAI-compatible server.",
                "Check --base-url: it usually ends in /v1.",
            ) from None

    def _refusal(self, error: openai.APIStatusError) -> ModelError:
        status, body = error.status_code, error.body
        if status in (401, 403):  # Some servers quote a part of the key.
            return ModelError(
                f"{self.name} did not accept the key ({status}).", "Set TACTFUL_API_KEY."
            )
        said = str((body.get("message") or body) if isinstance(body, dict) else body or "")
        said = " ".join((said.replace(self._key, "…") if self._key else said).split())[:300]
        message = f"{self.name} answered {status}{f': {said}' if said else ''}".rstrip(".") + "."
        if status in (400, 422, 501):
            return RefusedError(message, "Check --model, and that its context is 4,096 or more.")
        if status == 429:
            return ModelError(message, "Try again later, or lower --parallel.")
        if status >= 500:
            return ModelError(message, "Check the server's log, and try again.")
        return ModelError(message, "Check --model, and --base-url: it usually ends in /v1.")


def _take(choice: Json, answer: Answer) -> None:
    delta = choice.get("delta") or {}
    answer.text += delta.get("content") or ""
    answer.reasoned |= bool(delta.get("reasoning_content") or delta.get("reasoning"))
    if reason := choice.get("finish_reason"):
        answer.end = "length" if reason == "length" else "stop"
    tokens = (choice.get("logprobs") or {}).get("content")
    if tokens and not answer.first_tokens:
        for token in tokens[0].get("top_logprobs") or []:
            answer.first_tokens.setdefault(token["token"], math.exp(token["logprob"]))
