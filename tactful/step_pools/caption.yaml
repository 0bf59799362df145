# The steps of a caption. One wording of each is drawn by the seed, and may use {{ tone }}.
content:
  - What is it about?
  - What is in it?
  - What is the subject?
  - What do we have here?
  - What is it, in short?
  - What is going on?
feeling:
  - How will readers feel?
  - What will people feel?
  - How will it strike them?
  - What does it stir?
  - How will it land?
  - What is the mood?
plan:
  - What stands out?
  - What is most striking?
  - What will catch the eye?
  - What is the hook?
  - What will draw them in?
  - What should lead?
response:
  - "Three {{ tone }} ones:"
  - "Some {{ tone }} ones:"
  - "My {{ tone }} ideas:"
  - "Three {{ tone }} options:"
  - "A few {{ tone }} ones:"
  - "Some {{ tone }} options:"
