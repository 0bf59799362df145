# The tones of `caption`. Any emotion of lexicon.yaml is a tone too.
# About a tragedy, a tone with `not_for: [loss]` gives way to respectful, and the user is told.
intriguing:
  aliases: [interesting, curious, catchy]
  basis: "Goleman: motivation"
  text: Say what it is about, and make readers curious.
humorous:
  aliases: [humour, humor, funny, witty, playful]
  basis: "Goleman: managing relationships"
  text: Be playful, and mock nobody.
  not_for: [loss]
warm:
  aliases: [heartwarming, friendly]
  basis: "Goleman: understanding others' emotions"
  text: Put the people first.
inspiring:
  aliases: [uplifting]
  basis: "Goleman: motivation"
  text: Show what was achieved.
  not_for: [loss]
dramatic:
  basis: "Goleman: understanding others' emotions"
  text: Show what is at stake.
respectful:
  aliases: [serious, neutral, empathy, empathetic]
  basis: "Goleman: self-management"
  text: Be plain and gentle.
