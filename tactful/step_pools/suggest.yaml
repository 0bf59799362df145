# The five steps of a suggestion. One wording of each is drawn by the seed.
# A wording is a Jinja template and may use {{ tone }}. Every token costs time, so keep them short.
context:
  - What is going on?
  - What happened here?
  - What is this about?
  - What do they mean?
  - What are they telling me?
  - What is the story?
their_feeling:
  - How do they feel?
  - What do they feel?
  - How are they feeling?
  - What are they feeling?
  - How is this for them?
  - What is their mood?
my_feeling:
  - How do I feel?
  - What do I feel?
  - And what about me?
  - How am I feeling?
  - How is this for me?
  - What is my reaction?
plan:
  - How should I respond?
  - What would help?
  - What is my plan?
  - How do I answer?
  - What should my reply do?
  - Which answer would help?
response:
  - "My reply ({{ tone }}):"
  - "My answer ({{ tone }}):"
  - "I write ({{ tone }}):"
  - "I send ({{ tone }}):"
  - "My message ({{ tone }}):"
  - "I say ({{ tone }}):"
