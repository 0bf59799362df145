"""Rebuild the shipped weights: `python -m training --data DIR`. Run it again to resume."""

import argparse
from pathlib import Path

from tactful.runtimes.catalog import WEIGHTS
from training.adapter import train_adapter
from training.encoder import train_encoder

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True, help="the folder of public data sets")
parser.add_argument("--runs", type=Path, default=Path("runs"), help="where checkpoints go")
parser.add_argument("--only", choices=["adapter", "encoder"])
options = parser.parse_args()
if options.only != "adapter":
    train_encoder(options.data, options.runs, WEIGHTS / "encoder.safetensors")
if options.only != "encoder":
    train_adapter(options.data, options.runs, WEIGHTS / "light.safetensors")
