# The models that --model knows by name. `adapter` is a file in tactful/weights.
#
# `needs` decides the default. In GB: `card` is a CUDA card's free memory, enough for NF4; `memory`
# goes with that many `cores`; `apple` is the memory of a Mac with Apple silicon.
light:
  repo: HuggingFaceTB/SmolLM2-1.7B-Instruct
  revision: 31b70e2e869a7173562077fd711b654946d38674
  adapter: light.safetensors
  english_only: true
  needs: {card: 2.6}

standard:
  repo: Qwen/Qwen3-4B-Instruct-2507
  gguf: unsloth/Qwen3-4B-Instruct-2507-GGUF
  needs: {card: 3.8, cores: 6, memory: 11, apple: 16}

large:
  repo: Qwen/Qwen3-8B
  gguf: Qwen/Qwen3-8B-GGUF
  needs: {card: 7.0, apple: 32}

# The same weights without Tactful's adapter, for baselines.
light-base:
  repo: HuggingFaceTB/SmolLM2-1.7B-Instruct
  revision: 31b70e2e869a7173562077fd711b654946d38674
  english_only: true

# The small encoder behind `check`. It writes nothing, so it is no use as --model.
encoder:
  repo: FacebookAI/roberta-base
  revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
  adapter: encoder.safetensors

# What looks at photos and videos, unless --vision-model names another.
vision:
  repo: HuggingFaceTB/SmolVLM-256M-Instruct
  revision: d039ab0d4b9311b617e8ffec1d06c8464364aeb3
