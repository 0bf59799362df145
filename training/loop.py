"""One resumable pass of gradient descent over a model's trainable parameters."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from peft.tuners.lora import LoraLayer

Batch = TypeVar("Batch")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Where bfloat16 is emulated, it is several times slower than float32.
HALF = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()
FROZEN = torch.bfloat16 if HALF else torch.float32
_SAVE_EVERY = 60  # seconds


def train(
    model: torch.nn.Module,
    batches: Sequence[Batch],
    loss_of: Callable[[Batch], torch.Tensor],
    rate: float,
    checkpoint: Path,
) -> None:
    """The rate warms up over the first 3% of the steps and then falls to nothing."""
    trainable = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimiser = torch.optim.AdamW(trainable.values(), betas=(0.9, 0.98), weight_decay=0, fused=True)
    first, total = 0, len(batches)
    if checkpoint.exists():
        saved = torch.load(checkpoint, DEVICE)
        model.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
    started, losses = time.monotonic(), []
    for step in range(first + 1, total + 1):
        share = min(step / (0.03 * total), (total + 1 - step) / (0.97 * total))
        optimiser.param_groups[0]["lr"] = rate * share
        with torch.autocast(DEVICE, torch.bfloat16, enabled=HALF):
            loss = loss_of(batches[step - 1])
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(trainable.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - started > _SAVE_EVERY or step == total:
            partial = checkpoint.with_suffix(".partial")
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            state = {"weights": trainable, "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, partial)
            partial.replace(checkpoint)
            pace, mean = (time.monotonic() - started) / len(losses), sum(losses) / len(losses)
            print(f"step {step}/{total}  loss {mean:.3f}  {pace:.2f} s a step", flush=True)
            started, losses = time.monotonic(), []


def lora_weights(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Each adapted module's A and B in half precision, with the scale folded into B."""
    weights = {}
    for name, module in model.named_modules():
        if isinstance(module, LoraLayer):
            tensors = torch.nn.Module.state_dict(module)  # type: ignore[call-overload]
            scaled = tensors["lora_B.default.weight"] * module.scaling["default"]
            weights[f"{name}.lora_A.weight"] = tensors["lora_A.default.weight"]
            weights[f"{name}.lora_B.weight"] = scaled
    return {name: tensor.half().cpu().contiguous() for name, tensor in weights.items()}
