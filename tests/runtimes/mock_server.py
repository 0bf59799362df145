"""An OpenAI-compatible server on loopback that misbehaves to order."""

import json
import math
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Says:
    text: str
    top: dict[str, float] = field(default_factory=dict)
    reasoning: str = ""
    end: str = "stop"
    cut: str = ""
    """How the stream breaks halfway: "quietly", "abruptly" or "with an error"."""


@dataclass
class Fails:
    status: int
    message: str = "No."
    headers: dict[str, str] = field(default_factory=lambda: {"Retry-After-Ms": "1"})


class MockServer:
    """Answers from `script` in turn, then by `answer`. One character is one token."""

    def __init__(self):
        self.models = ["mock"]
        self.continues = self.logprobs = True
        self.echoes = False
        self.unknown = ()
        self.script, self.requests, self.keys = [], [], []
        self.answer = self.count_on
        self.released = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.mock = self
        self._http.handle_error = lambda *_: None  # Clients hang up on purpose.
        self.host = f"127.0.0.1:{self._http.server_port}"
        self.url = f"http://{self.host}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def count_on(self, request):
        begun = request["messages"][-1]["role"] == "assistant"
        return Says(" 5, 6" if begun and self.continues else "5, 6", {"5": 1})

    def stall(self, request):
        self.released.wait()
        return Says("Late.")

    def close(self):
        self.released.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        models = self.server.mock.models
        if models is None or self.path != "/v1/models":
            return self._json(404, {"error": {"message": "Not found"}})
        self._json(
            200, models if isinstance(models, str) else {"data": [{"id": m} for m in models]}
        )

    def do_POST(self):
        mock = self.server.mock
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append(request)
        mock.keys.append(self.headers["Authorization"])
        if unknown := [name for name in mock.unknown if name in request]:
            answer = Fails(400, f"Unsupported parameter: '{unknown[0]}'")
        else:
            answer = mock.script.pop(0) if mock.script else mock.answer(request)
        if isinstance(answer, Fails):
            return self._json(answer.status, {"error": {"message": answer.message}}, answer.headers)

        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        if answer.cut == "abruptly":
            self.send_header("Content-Length", "1000000")
        self.end_headers()
        room = request.get("max_tokens") or request["max_completion_tokens"]
        if answer.reasoning:
            self._choice(delta={"reasoning_content": answer.reasoning[:room]})
            room = max(room - len(answer.reasoning), 0)
        text, end = answer.text[:room], "length" if len(answer.text) > room else answer.end
        for stop in request.get("stop", []):
            if stop in text:
                text, end = text.partition(stop)[0], "stop"
        if mock.echoes and request["messages"][-1]["role"] == "assistant":
            self._choice(delta={"content": request["messages"][-1]["content"]})
        if mock.logprobs and request.get("logprobs"):
            top = [{"token": token, "logprob": math.log(p)} for token, p in answer.top.items()]
            self._choice(delta={}, logprobs={"content": [{"top_logprobs": top}]})
        for character in text[: len(text) // 2] if answer.cut else text:
            self._choice(delta={"content": character})
        if answer.cut == "with an error":
            self._event({"error": {"message": "The worker died."}})
        if not answer.cut:
            self._choice(delta={}, finish_reason=end)
            usage = {"prompt_tokens": 10, "completion_tokens": len(text)}
            self._event({"choices": [], "usage": usage})
            self.wfile.write(b"data: [DONE]\n\n")

    def _choice(self, **choice):
        self._event({"choices": [choice]})

    def _event(self, chunk):
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def _json(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())
