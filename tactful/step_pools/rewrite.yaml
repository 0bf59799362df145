# The four steps of a rewrite. One wording of each is drawn by the seed; {{ tone }} may be used.
feeling:
  - My feeling?
  - My mood?
  - My emotion?
  - Deep down?
  - Underneath?
  - My reaction?
need:
  - My need?
  - My point?
  - My aim?
  - My goal?
  - What matters?
  - What for?
impact:
  - Its effect?
  - Its impact?
  - For them?
  - As written?
  - If sent?
  - The risk?
response:
  - "Rewrite ({{ tone }}):"
  - "Better ({{ tone }}):"
  - "Instead ({{ tone }}):"
  - "Revised ({{ tone }}):"
  - "New draft ({{ tone }}):"
  - "I send ({{ tone }}):"
