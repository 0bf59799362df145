# The frame of a suggestion. The adapter of `light` is trained on exactly this layout.
#
# `system` never changes, so it is read once. `user` is read once a conversation. Everything else
# is appended to the model's own answer, in this order, so that nothing is read twice. A model
# without the adapter gets definitions for the appraisal and then the situation's examples.
system: |-
  Help Me answer Them. {{ principles }}
  {%- if not adapted and not examples %}

  First label the last message of Them.
  Danger: self (they may hurt or kill themselves), threat (they threaten to harm someone), or none.
  Situation, one of:
  {%- for situation in situations.values() %}
  - {{ situation.word }}: {{ situation.definition }}
  {%- endfor %}
  Meant: literally, or opposite (sarcasm, or "it's fine" when it is not).
  Feeling: one adjective for what Them feels deep down.
  {%- endif %}
  {%- for example in examples %}

  An example, from another conversation:
  {{ example.chat | join("\n") }}
  What is going on? {{ example.about }}
  They want {{ example.wants }}
  How do they feel? They feel {{ example.feeling }} because {{ example.cause }}
  How do I feel? I feel {{ example.mine }}
  How should I respond? {{ example.plan }}
  {%- for reply in example.replies %}
  My reply: {{ reply }}
  {%- endfor %}
  {%- endfor %}
user: |-
  {% if background %}Background: {{ background }}
  {% endif %}{{ lines | join("\n") }}

danger: "Danger:"
situation: "Situation:"
veiled: "Meant:"
feeling: "Feeling:"

context: ""
asks: They want
their_feeling: They feel {{ feeling }} because
my_feeling: I feel
guideline: |-
  {{ guidelines | join(" ") }}
  {%- if facts %}
  Facts I may use: {{ facts | join(" ") }}
  {%- endif %}
  {%- if foreign %}
  I write my reply in the same language as Them, not in English.
  {%- endif %}
  {%- if intent %}
  What I want to say: {{ intent }}
  {%- endif %}
plan: ""
response: "[{{ approach }}]"
