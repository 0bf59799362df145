# The models that --model knows by name. `adapter` is a file in tactful/weights.
light:
  repo: HuggingFaceTB/SmolLM2-1.7B-Instruct
  revision: 31b70e2e869a7173562077fd711b654946d38674
  adapter: light.safetensors
  english_only: true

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
