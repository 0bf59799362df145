"""llama-server and Ollama, started on loopback with a GGUF file."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest

# Like the templates of Ollama's own library, it leaves a final assistant message open.
OPEN_TEMPLATE = '''TEMPLATE """{{- range $i, $_ := .Messages }}
{{- $last := eq (len (slice $.Messages $i)) 1 }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if not (and $last (eq .Role "assistant")) }}<|im_end|>
{{ if $last }}<|im_start|>assistant
{{ end }}{{ end }}{{ end }}"""
'''


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on the PATH")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, port, ready, log, env=None):
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=env)
    try:
        while True:
            assert process.poll() is None, log.read_text()[-2000:]
            try:
                httpx.get(f"http://127.0.0.1:{port}{ready}", trust_env=False).raise_for_status()
                break
            except httpx.HTTPError:
                time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


@contextmanager
def llama_server(weights, folder):
    port = free_port()
    command = [program("llama-server"), "-m", weights, "--port", str(port), "-t", "1", "-c", "4096"]
    with _running(command, port, "/health", folder / "llama-server.log") as url:
        yield url


@contextmanager
def ollama(weights, folder):
    """With the model as `open`, and as `closed` with the template that Ollama itself guesses."""
    port = free_port()
    env = os.environ | {
        "HOME": str(folder),
        "OLLAMA_MODELS": str(folder / "models"),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
    }
    with _running([program("ollama"), "serve"], port, "/", folder / "ollama.log", env) as url:
        for name, template in {"open": OPEN_TEMPLATE, "closed": ""}.items():
            options = "PARAMETER num_thread 1\nPARAMETER repeat_penalty 1\n"
            (folder / name).write_text(f"FROM {weights}\n{options}{template}")
            create = [program("ollama"), "create", name, "-f", folder / name]
            subprocess.run(create, env=env, check=True, capture_output=True)
        yield url
