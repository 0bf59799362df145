# The steps of a description. One wording of each is drawn by the seed, and may use {{ tone }}.
content:
  - What is it about?
  - What is in it?
  - What is the subject?
  - What do we have here?
  - What is it, in short?
  - What is going on?
feeling:
  - How should readers feel?
  - What should people feel?
  - What should it stir?
  - How should it land?
  - What mood do I want?
  - What is the mood to give?
plan:
  - What carries that?
  - What do I dwell on?
  - Which detail shows it?
  - What brings that out?
  - Where is that feeling?
  - What should lead?
response:
  - "My description ({{ tone }}):"
  - "The description ({{ tone }}):"
  - "My {{ tone }} description:"
  - "The {{ tone }} description:"
  - "A description ({{ tone }}):"
  - "Here is my {{ tone }} description:"
