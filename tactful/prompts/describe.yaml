# The frame of `describe`, which is used twice like that of `caption`.
system: You are a careful writer. {{ principles }}
user: |-
  {{ "Text:" if kind == "text" else "The photo shows:" }} {{ subject }}

  {% if not thoughts %}Think about it.
  {%- else %}
  {%- if kind == "text" %}In short, {{ thoughts.content }}. {% endif %}Readers will feel {{ thoughts.feeling }}.

  Describe {{ "what happened" if kind == "text" else "the photo" }} in two short sentences, with a very {{ tone }} feeling. Dwell on {{ thoughts.plan }}. {{ guidelines | join(" ") }}
  {%- if foreign %} Use the text's own language.{% endif %}{% endif %}

topic: 'In one word, it is about'
content: It says that
feeling: If the telling is {{ tone }}, readers will feel
plan: The detail to dwell on is
# A model that is left to retell a picture furnishes it, so it only adds the feeling.
opening: '{% if kind == "picture" %}{{ subject }} There is something {{ tone }} in the way{% endif %}'
response: '"{{ opening }}'
