# The tones of `rewrite`.
warm:
  basis: Nonviolent communication
  text: Be kind.
neutral:
  basis: Nonviolent communication
  text: Just the facts.
firm:
  basis: "Goleman: self-management"
  text: Be direct.
professional:
  basis: "Goleman: managing relationships"
  text: Be formal.
