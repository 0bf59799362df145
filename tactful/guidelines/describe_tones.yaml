# The tones of `describe`. Any emotion of lexicon.yaml is a tone too.
# About a tragedy, a tone with `not_for: [loss]` gives way to respectful, and the user is told.
warm:
  basis: "Goleman: understanding others' emotions"
  text: Be fond and kind.
joyful:
  aliases: [joy, happy, happiness]
  basis: "Goleman: managing relationships"
  text: Dwell on what is delightful.
  not_for: [loss]
humorous:
  aliases: [humour, humor, funny, witty, playful]
  basis: "Goleman: managing relationships"
  text: Be playful, and mock nobody.
  not_for: [loss]
nostalgic:
  basis: "Goleman: understanding one's own emotions"
  text: Look back on it fondly.
melancholy:
  basis: "Goleman: understanding one's own emotions"
  text: Be quiet and wistful.
intriguing:
  basis: "Goleman: motivation"
  text: Dwell on what is surprising.
empathetic:
  aliases: [empathy]
  basis: Active listening
  text: Show how it must feel.
respectful:
  aliases: [serious]
  basis: "Goleman: self-management"
  text: Be plain and gentle.
