"""The adapter of `light`: one LoRA for the appraisal, replies, rewrites, feelings and captions."""

import random
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import save_file
from transformers import AutoModelForCausalLM, AutoTokenizer

from tactful.engine.playbook import Playbook
from tactful.runtimes.catalog import find_model
from tactful.runtimes.encoding import PromptEncoder
from tactful.runtimes.gguf_convert import quantize, storage
from tactful.runtimes.hub import fetch
from training.caption_lessons import caption_lessons
from training.corpus_files import corpus
from training.feeling_lessons import comments, feeling_lessons
from training.lessons import Exchange, chat_lesson, comment_lessons, draft_lesson
from training.loop import DEVICE, FROZEN, lora_weights, train
from training.packing import Tree, pack

RANK, ALPHA, RATE, EPOCHS = 8, 32, 5e-4, 2
ROW_TOKENS, BATCH_ROWS = 768, 8
PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]


def train_adapter(data: Path, runs: Path, target: Path) -> None:
    torch.manual_seed(0)
    folder = fetch(find_model("light-base"), lambda *_: None)
    encode = PromptEncoder.of(AutoTokenizer.from_pretrained(folder))
    rows = [row for n in range(EPOCHS) for row in pack(lessons(data, n), encode, ROW_TOKENS)]
    print(f"{len(rows)} rows, {sum(len(row.tokens) for row in rows):,} tokens", flush=True)
    save_file(fit(quantised_base(folder), rows, runs / "adapter.pt"), target)


def fit(model: Any, rows: list[Tree], checkpoint: Path) -> dict[str, torch.Tensor]:
    config = LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=PROJECTIONS)
    inject_adapter_in_model(config, model)
    for name, parameter in model.named_parameters():
        if "lora_" in name:
            parameter.data = parameter.data.float()
    model.to(DEVICE)
    for layer in model.model.layers:
        layer.compile(dynamic=False)
    batches = [rows[n - BATCH_ROWS : n] for n in range(BATCH_ROWS, len(rows) + 1, BATCH_ROWS)]
    train(model, batches, lambda batch: tree_loss(model, batch), RATE, checkpoint)
    return lora_weights(model)


def lessons(data: Path, epoch: int) -> list[list[Exchange]]:
    """Each epoch has its own step wordings, label sets, public rows and order."""
    playbook, draw = Playbook(), random.Random(epoch)

    def seed() -> int:
        return draw.randrange(2**20)

    found = [chat_lesson(playbook, row, seed()) for row in corpus("chats")]
    found += [
        draft_lesson(playbook, row, seed())
        for row in corpus("drafts")
        if "rewrite" in row and "\n" not in row["draft"] + row["rewrite"]
    ]
    found += comment_lessons(playbook, data, draw)
    found += feeling_lessons(playbook, [*corpus("feelings"), *comments(data, draw)], draw)
    found += [one for row in corpus("captions") for one in caption_lessons(playbook, row, seed())]
    return draw.sample(found, len(found))


def quantised_base(folder: Path) -> Any:
    """The weights as llama.cpp will hold them, so the adapter also makes up for their rounding."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=FROZEN)
    for name, parameter in model.named_parameters():
        kind = storage(name, tuple(parameter.shape))
        rounded = gguf.dequantize(quantize(parameter.detach().float().numpy(), kind), kind)
        parameter.data = torch.from_numpy(rounded).to(FROZEN)
    return model


def tree_loss(model: Any, batch: list[Tree]) -> torch.Tensor:
    """Each token attends to its ancestors alone, at the position that it has on its own branch."""
    padded = [row.tokens + [0] * (ROW_TOKENS - len(row.tokens)) for row in batch]
    visible = torch.from_numpy(np.stack([row.ancestry(ROW_TOKENS) for row in batch])).to(DEVICE)
    states = model.model(
        input_ids=torch.tensor(padded, device=DEVICE),
        attention_mask=visible[:, None],
        position_ids=visible.sum(2) - 1,
        use_cache=False,
    ).last_hidden_state
    targets = [(place, *target) for place, row in enumerate(batch) for target in row.targets]
    places, nodes, answers = torch.tensor(targets, device=DEVICE).T
    weights = torch.tensor([w for row in batch for w in row.targets.values()], device=DEVICE)
    logits = model.lm_head(states[places, nodes]).float()
    losses = torch.nn.functional.cross_entropy(logits, answers, reduction="none")
    return (losses * weights).sum() / weights.sum()
