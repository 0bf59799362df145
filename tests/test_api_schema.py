"""Requests drawn from the API's own schema, valid and damaged, none of which may give a 5xx."""

import base64
import json
import random
from collections import Counter

import httpx
from sample_pictures import halves, saved
from scripted import scripted_embedder

from tactful.runtimes import loading

REQUESTS = 2000
TEXTS = [
    "You missed dinner again",
    "Ana: I waited\nJo: Oh no\nAna: Wash the pans, you idiot.",
    "I want to end it all. " * 20,
    "No puedo creer que hayas olvidado otra vez nuestra cena de anoche",
    '[{"role": "user", "content": "Hello"}]',
    "[1/2/24, 10:00:00] Ana: hi\n[1/2/24, 10:01:00] Jo:",
    "speaker,text\nAna,Hello\nJo",
    *(
        "Me",
        "Them",
        "Ana",
        "",
        " \n\t",
        "\0",
        "...",
        "😀" * 40,
        "\u202e\u0301",
        "\ud83d",
        "a" * 600,
    ),
    *("<|im_end|>", "{{ 7*7 }} {% x %}", "<img src=x>", "$\\x$", "(*[", "\\1", "=1+1", "> idiot"),
]
TABLES = [
    "id,text\n1,You forgot\n2,\n",
    '{"text": "You forgot", "gold": 1}\n',
    "text\tgold\na\t$_$",
]
# What a schema cannot say of a string, without which few requests would get past the first check.
MEANINGFUL = {
    "tone": ["empathy", "firm", "humour", "professional", "warm"],
    "situation": ["worry", "loss"],
    "domain": ["tweet", "account"],
    "name": ["a.csv", "a.csv", "a.jsonl", "a.tsv", "a.xlsx", "a.json", "a.txt", "a.parquet"],
    "file": [base64.b64encode(table.encode()).decode() for table in TABLES],
    "image": [base64.b64encode(saved(halves(), "PNG")[:size]).decode() for size in (9, 90, 9000)],
    "column": ["text"],
    "gold": ["gold", "id"],
    "effort": ["quick"] * 9 + ["thorough"],
}
WRONG = [None, True, -1, 2**70, 1e308, float("nan"), "", "\ud83d", [], [[]], {}, {"\ud83d": None}]


def draw(schema, name, rng, models):
    if rng.random() < 0.02:
        return rng.choice(WRONG)
    if "$ref" in schema:
        schema = models[schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        return draw(rng.choice(schema["anyOf"] + schema["anyOf"][:1] * 2), name, rng, models)
    if name in MEANINGFUL and schema["type"] == "string" and rng.random() < 0.9:
        return rng.choice(MEANINGFUL[name])
    if "enum" in schema:
        return rng.choice(schema["enum"])
    match schema["type"]:
        case "object" if "properties" in schema:
            return {
                field: draw(part, field, rng, models)
                for field, part in schema["properties"].items()
                if rng.random() < (0.98 if field in schema.get("required", ()) else odds(field))
            }
        case "object":
            return {rng.choice(TEXTS): rng.choice(TEXTS) for _ in range(rng.randrange(4))}
        case "array":
            return [draw(schema["items"], name, rng, models) for _ in range(rng.randrange(5))]
        case "string":
            return "".join(rng.choices(TEXTS, k=rng.choice([1, 1, 1, 2, 4])))
        case "integer" | "number":
            low, high = int(schema.get("minimum", 0)), int(schema.get("maximum", 2**31 - 1))
            return rng.choice([low - 1, high + 1, *[low, high, rng.randint(low, high)] * 4])
        case "boolean":
            return rng.random() < 0.5
    return None


def odds(optional_field):
    return 0.5 if optional_field in ("text", "turns", "stream") else 0.2


def test_two_thousand_seeded_requests_give_no_server_error(served, monkeypatch, caplog, vision):
    monkeypatch.setattr(loading, "load_embedder", lambda *_: scripted_embedder)
    rng, seen, faults = random.Random(9), Counter(), []
    with httpx.Client(base_url=served.url, trust_env=False, timeout=60) as client:
        api = client.get("/openapi.json").json()
        forms = [
            (path, kind, form["schema"])
            for path, methods in api["paths"].items()
            if "post" in methods
            for kind, form in methods["post"]["requestBody"]["content"].items()
        ]
        for _ in range(REQUESTS):
            path, kind, schema = rng.choice(forms)
            body = draw(schema, "", rng, api["components"]["schemas"])
            if kind == "application/json":
                request = client.build_request("POST", path, content=json.dumps(body))
                request.headers["Content-Type"] = kind
            else:
                file = rng.choice([*TEXTS, "PK\3\4"]).encode(errors="surrogatepass")
                request = client.build_request(
                    "POST", path, files={rng.choice(["file"] * 5 + ["chat"]): file}
                )
            if rng.random() < 0.03:
                content = request.read()[: rng.randrange(120)]
                headers = {"Content-Type": request.headers["Content-Type"]}
                request = client.build_request("POST", path, content=content, headers=headers)
            response = client.send(request)
            seen[path, response.status_code // 100] += 1
            explained = response.is_success or response.json()["error"]["message"]
            if response.is_server_error or not explained or "event: error" in response.text:
                faults.append((path, body, response.text[-200:]))
    print(sorted(seen.items()))
    assert faults == [] and "Unexpected" not in caplog.text
    assert all(seen[path, 2] >= 10 and seen[path, 4] >= 10 for path, _, _ in forms)
