# The frame of context generation: the background that helps to read a text of one domain.
system: |-
  {{ principles }} {{ domain }}
  {%- for example in examples %}

  Text: {{ example.text }}
  Context: {{ example.context }}
  {%- endfor %}
user: Do the same for the next text.

text: "Text:"
context: "Context:"
