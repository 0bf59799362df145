"""The encoder behind `check`: a LoRA on RoBERTa and one linear head."""

import random
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import save_file
from tokenizers import Encoding
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel

from tactful.runtimes.catalog import find_model
from tactful.runtimes.encoder import load_tokenizer, plain
from tactful.runtimes.hub import fetch
from tactful.runtimes.protocol import KINDS
from training.encoder_data import Example, examples
from training.loop import DEVICE, FROZEN, lora_weights, train

RANK, ALPHA, RATE, EPOCHS = 8, 12, 4e-4, 2
BATCH_TOKENS, LONGEST = 640, 128
Batch = list[tuple[Example, Encoding]]


def train_encoder(data: Path, runs: Path, target: Path) -> None:
    torch.manual_seed(0)
    folder = fetch(find_model("encoder"), lambda *_: None)
    tokenizer = load_tokenizer(folder)
    tokenizer.enable_truncation(LONGEST)
    encoded = [(example, tokenizer.encode(plain(example.text))) for example in examples(data)]
    model = AutoModel.from_pretrained(
        folder,
        add_pooling_layer=False,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    modules = ["query", "key", "value", "dense"]
    inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=modules), model)
    for name, parameter in model.named_parameters():
        if "base_layer" in name:
            parameter.data = parameter.data.to(FROZEN)
    model.head = torch.nn.Linear(model.config.hidden_size, 3 + len(KINDS))
    # With a random head, or a faster rate, RoBERTa collapses to one answer for every text.
    torch.nn.init.zeros_(model.head.weight)
    model.to(DEVICE)
    batches = [batch for epoch in range(EPOCHS) for batch in _batches(encoded, epoch)]
    train(model, batches, lambda batch: _loss(model, batch), RATE, runs / "encoder.pt")
    head = {f"head.{name}": tensor.cpu() for name, tensor in model.head.state_dict().items()}
    save_file(lora_weights(model) | head, target)


def _batches(encoded: Batch, seed: int) -> list[Batch]:
    """Texts of about one length go together, so that little is padding."""
    draw = random.Random(seed)
    batches: list[Batch] = [[]]
    for pair in sorted(encoded, key=lambda pair: len(pair[1]) + draw.random() * 3):
        if (len(batches[-1]) + 1) * len(pair[1]) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(pair)
    draw.shuffle(batches)
    return batches


def _loss(model: Any, batch: Batch) -> torch.Tensor:
    width = max(len(encoding) for _, encoding in batch)
    rows = [encoding.ids + [1] * (width - len(encoding)) for _, encoding in batch]
    tokens = torch.tensor(rows, device=DEVICE)
    real = tokens != 1
    logits = model.head(model(tokens, attention_mask=real).last_hidden_state).float()
    pooled = (logits * real[..., None]).sum(1) / real.sum(1, keepdim=True)
    marks = [
        [
            None if e.spans is None else any(a < end and start < b for a, b in e.spans)
            for start, end in encoding.offsets
        ]
        + [None] * (width - len(encoding))
        for e, encoding in batch
    ]
    kinds = [KINDS.index(e.kind) if e.kind in KINDS else -100 for e, _ in batch]
    kind_loss = cross_entropy(pooled[:, 3:], torch.tensor(kinds, device=DEVICE), reduction="none")
    return (
        2 * _binary(logits[..., 0].flatten(), [mark for row in marks for mark in row])
        + _binary(pooled[:, 1], [e.hostile for e, _ in batch])
        + _binary(pooled[:, 2], [e.danger for e, _ in batch])
        + 0.3 * kind_loss.mean()
    )


def _binary(logits: torch.Tensor, labels: list[bool | None]) -> torch.Tensor:
    known = torch.tensor([label is not None for label in labels], device=DEVICE)
    targets = torch.tensor([float(bool(label)) for label in labels], device=DEVICE)
    return binary_cross_entropy_with_logits(logits, targets, weight=known.float())
