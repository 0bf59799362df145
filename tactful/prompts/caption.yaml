# The frame of `caption`. `kind` is text or picture; a picture comes as what the vision model saw.
#
# It is used twice: without `thoughts` to think, and with them to write. A model that has not been
# trained on the job copies whatever is in its own answer so far, and any example.
system: |-
  You {{ "are a sharp news editor" if kind == "text" else "write photo captions" }}. {{ principles }}
user: |-
  {{ "Article:" if kind == "text" else "The photo shows:" }} {{ subject }}

  {% if not thoughts %}Think about it.
  {%- else %}
  {%- if kind == "text" %}In short, {{ thoughts.content }}. The most interesting fact is {{ thoughts.plan }}.
  {%- else %}The eye goes to {{ thoughts.plan }}.{% endif %} Readers will feel {{ thoughts.feeling }}.

  Write {{ tone }} {{ "headlines for it that are specific and accurate" if kind == "text" else "captions for it, of ten words at most, that name only what it shows" }}. {{ guidelines | join(" ") }}
  {%- if foreign %} Use the article's own language.{% endif %}{% endif %}

topic: 'In one word, it is about'
content: It reports that
feeling: Readers will feel
plan: '{{ "The most interesting fact is" if kind == "text" else "The eye goes to" }}'
opening: ""
response: '{{ approach }} "'
