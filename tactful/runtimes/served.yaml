# What is said to an OpenAI-compatible server beyond the job's own prompt.

# Finds out whether the server continues a begun answer. No fresh answer would start like this one,
# so a server that repeats it first is told apart from one that starts again.
probe:
  system: You are a helpful assistant.
  user: Count from 1 to 20.
  notes: Plum jam! 1, 2, 3, 4,
  next: " 5"

# The user's message, where the server cannot continue the answer.
finish: |-
  {{ user }}

  Your answer so far:
  {{ notes }}

  Write only the words that come next, on one line. Repeat nothing from the answer so far.

# The user's message, where the server cannot give the probability of each label.
choose: |-
  {{ user }}
  {%- if notes %}

  Your answer so far:
  {{ notes }}
  {%- endif %}

  Which of these comes next: {{ options | join(", ") }}? Write that one and nothing else.
