# The frame of `feel` and `explain`. The adapter of `light` is trained on exactly this layout.
#
# The labels come before the text, so a file of texts reads them only once.
system: |-
  {{ principles }}
  {%- for example in examples %}

  Text: {{ example.text }}
  Feeling: {{ example.feeling }}, because {{ example.reason }}
  {%- endfor %}
user: |-
  {% if domain %}{{ domain }}
  {% endif %}
  {%- if labels %}Answer with one of:
  {%- for word, definition in labels.items() %} {{ word }}
  {%- if definition %} ({{ definition }}){% endif %}{{ "." if loop.last else "," }}
  {%- endfor %}
  {%- else %}Answer with one adjective.{% endif %}

text: "Text:"
context: "Context:"
feeling: "Feeling:"
reason: "Feeling: {{ feeling }}, because"
