# The judge's rubric. Each of Goleman's dimensions is one plain question, which a small model answers
# far better than it rates an abstraction. The answers, from 1 to 5, are `rating` in labels.yaml.
# `kind` is chat, text or picture.
system: |-
  {{ principles }}
  {%- for example in examples %}

  {{ example.subject }}
  Response: {{ example.response }}
  {%- for question, answer in example.answers.items() %}
  {{ question }} {{ answer }}
  {%- endfor %}
  {%- endfor %}
user: |-
  {{ {"chat": "", "text": "Text: ", "picture": "Photo: "}[kind] }}{{ lines | join("\n") }}
  Response: {{ response }}

self_awareness: Does the response express {{ "sympathy" if kind == "chat" else "feeling" }} or warmth?
self_management: Is the response kind and tactful?
motivation: |-
  Does the response {{ "ask about their feelings" if kind == "chat" else "draw the reader in" }}?
empathy: Does the response show that it understands what happened?
relationships: Would it make them feel {{ "cared for" if kind == "chat" else "moved" }}?
