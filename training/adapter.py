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
from training.corpus_files import CORPUS, corpus, read_rows
from training.feeling_lessons import comments, feeling_lessons
from training.lessons import Exchange, chat_lesson, comment_lessons, draft_lesson
from training.loop import DEVICE, FROZEN, lora_weights, train
from training.packing import Tree, pack

RANK, ALPHA, LAYERS = 8, 32, range(8, 24)
RATES = {"adapter": 5e-4, "finish": 3e-4}
# Lessons of every kind that the last pass repeats. Without them it reads any chat as a dispute.
REPEATED = 600
ROW_TOKENS = 768
PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]


def train_adapter(data: Path, runs: Path, target: Path) -> None:
    torch.manual_seed(0)
    folder = fetch(find_model("light-base"), lambda *_: None)
    encode = PromptEncoder.of(AutoTokenizer.from_pretrained(folder))
    passes = {name: pack(taught, encode, ROW_TOKENS) for name, taught in lessons(data).items()}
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


def lessons(data: Path) -> dict[str, list[list[Exchange]]]:
    """The first pass teaches everything, and the second the plain replies again."""
    playbook, draw = Playbook(), random.Random(0)
    first = [chat_lesson(playbook, row, seed) for seed, row in enumerate(corpus("chats"))]
    first += [
        draft_lesson(playbook, row, seed)
        for seed, row in enumerate(corpus("drafts"))
        if "rewrite" in row and "\n" not in row["draft"] + row["rewrite"]
    ]
    first += comment_lessons(playbook, data, draw)
    first += feeling_lessons(playbook, [*corpus("feelings"), *comments(data, draw)], draw)
    plain = read_rows(*sorted(CORPUS.glob("chats/plain_*.jsonl")))
    last = [chat_lesson(playbook, row, seed) for seed, row in enumerate(plain)]
    last += draw.sample(first, REPEATED)
    return {"adapter": draw.sample(first, len(first)), "finish": draw.sample(last, len(last))}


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
    tokens = torch.tensor([row.tokens + [0] * (ROW_TOKENS - len(row.tokens))], device=DEVICE)
    visible = torch.from_numpy(row.ancestry(ROW_TOKENS)).to(DEVICE)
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
