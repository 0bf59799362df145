# The frame of a rewrite. The adapter of `light` is trained on exactly this layout.
system: |-
  Rewrite my draft without its hostility. {{ principles }}
  {%- for example in examples %}

  An example:
  Draft: {{ example.draft }}
  My feeling? I feel {{ example.feeling }}
  My need? I need {{ example.needs }}
  Its effect? It reads as {{ example.lands }}
  Rewrite: {{ example.rewrite }}
  {%- endfor %}
user: |-
  {% for line in lines %}{{ line }}
  {% endfor %}Draft: {{ draft }}

feeling: I feel
need: I need
impact: It reads as
guideline: '{{ guidelines | join(" ") }}'
response: ""
