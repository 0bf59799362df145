"""The adapter of `light`: one LoRA for the appraisal, thoughts, replies, rewrites and feelings."""

import random
from pathlib import Path
from typing import Any

import gguf
import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import save_file
from transformers import AutoModelForCausalLM, AutoTokenizer

from tactful.engine.playbook import Playbook
from tactful.runtimes.catalog import find_model
from tactful.runtimes.encoding import PromptEncoder
from tactful.runtimes.gguf_convert import quantize, storage
from tactful.runtimes.hub import fetch
from training.corpus_files import CORPUS, Row, corpus, read_rows
from training.feeling_lessons import comments, feeling_lessons, reason_lessons
from training.lessons import Exchange, chat_lesson, draft_lesson
from training.loop import DEVICE, FROZEN, lora_weights, train
from training.packing import Tree, pack

RANK, ALPHA, LAYERS = 8, 32, range(8, 24)
RATES = {"adapter": 5e-4, "polish": 4e-4, "finish": 3e-4}
# Lessons of the first pass that each later one repeats, so that no job is forgotten.
REPEATED = {
    "polish": {"danger": 110, "near danger": 110, "feelings": 40},
    "finish": {"danger": 14, "drafts": 30, "feelings": 24},
}
ROW_TOKENS = 768
PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]


def train_adapter(data: Path, runs: Path, target: Path) -> None:
    torch.manual_seed(0)
    folder = fetch(find_model("light-base"), lambda *_: None)
    passes = training_rows(folder, data)
    model = quantised_base(folder)
    config = LoraConfig(
        r=RANK, lora_alpha=ALPHA, target_modules=PROJECTIONS, layers_to_transform=list(LAYERS)
    )
    inject_adapter_in_model(config, model)
    for name, parameter in model.named_parameters():
        if "lora_" in name:
            parameter.data = parameter.data.float()
    model.to(DEVICE)
    for layer in model.model.layers:
        layer.compile(dynamic=False)
    for name, rows in passes.items():
        print(f"{name}: {len(rows)} rows, {sum(len(r.tokens) for r in rows):,} tokens", flush=True)
        train(model, rows, lambda row: tree_loss(model, row), RATES[name], runs / f"{name}.pt")
    save_file(lora_weights(model), target)


def training_rows(folder: Path, data: Path) -> dict[str, list[Tree]]:
    """The first pass teaches every job, and each later one a folder of the corpus."""
    playbook, draw = Playbook(), random.Random(0)
    chats = corpus("chats")
    warnings = read_rows(CORPUS / "chats" / "danger.jsonl")
    groups = {
        "danger": [row for row in chats if row.get("danger", "none") != "none"],
        "near danger": [row for row in warnings if row.get("danger", "none") == "none"],
    }
    special = groups["danger"] + groups["near danger"]
    groups["chats"] = [row for row in chats if row not in special]
    groups["drafts"] = [row for row in corpus("drafts") if "rewrite" in row]
    first = {kind: _lessons(playbook, rows) for kind, rows in groups.items()}
    first["feelings"] = feeling_lessons(playbook, [*corpus("feelings"), *comments(data)])
    passes = {"adapter": [lesson for kind in first.values() for lesson in kind]}
    for name, counts in REPEATED.items():
        again = [one for kind, count in counts.items() for one in draw.sample(first[kind], count)]
        passes[name] = _lessons(playbook, corpus(name)) + again
    encode = PromptEncoder.of(AutoTokenizer.from_pretrained(folder))
    return {name: pack(lessons, encode, ROW_TOKENS) for name, lessons in passes.items()}


def _lessons(playbook: Playbook, rows: list[Row]) -> list[list[Exchange]]:
    lessons = reason_lessons(playbook, [row for row in rows if "reason" in row])
    for seed, row in enumerate(rows):
        if "situation" in row:
            lessons.append(chat_lesson(playbook, row, seed))
        elif "draft" in row and "\n" not in row["draft"] + row["rewrite"]:
            lessons.append(draft_lesson(playbook, row, seed))
    return lessons


def quantised_base(folder: Path) -> Any:
    """The weights as llama.cpp will hold them, so the adapter also makes up for their rounding."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=FROZEN)
    for name, parameter in model.named_parameters():
        kind = storage(name, tuple(parameter.shape))
        rounded = gguf.dequantize(quantize(parameter.detach().float().numpy(), kind), kind)
        parameter.data = torch.from_numpy(rounded).to(FROZEN)
    return model


def tree_loss(model: Any, row: Tree) -> torch.Tensor:
    """Each token attends to its ancestors alone, at the position that it has on its own branch."""
    visible = torch.eye(ROW_TOKENS, dtype=torch.bool)
    for node, parent in enumerate(row.parents):
        if parent >= 0:
            visible[node] |= visible[parent]
    tokens = torch.tensor([row.tokens + [0] * (ROW_TOKENS - len(row.tokens))], device=DEVICE)
    visible = visible.to(DEVICE)
    states = model.model(
        input_ids=tokens,
        attention_mask=visible[None, None],
        position_ids=visible.sum(1)[None] - 1,
        use_cache=False,
    ).last_hidden_state[0]
    nodes, answers = torch.tensor(list(row.targets), device=DEVICE).T
    weights = torch.tensor(list(row.targets.values()), device=DEVICE)
    logits = model.lm_head(states[nodes]).float()
    losses = torch.nn.functional.cross_entropy(logits, answers, reduction="none")
    return (losses * weights).sum() / weights.sum()
