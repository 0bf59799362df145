# The tones of `suggest`. One with approaches of its own replaces the situation's guideline.
# In a situation under `not_for` it would do harm, so empathy is used and the user is told.
empathy:
  basis: Active listening
  text: ""
reassurance:
  basis: "Goleman: understanding others' emotions"
  text: Steady them with what is known. Promise nothing.
  approaches: [reassure, steady, offer]
  not_for: [unfair_attack]
encouragement:
  basis: "Goleman: motivation"
  text: Show that I believe in them.
  approaches: [believe, credit, next step]
  not_for: [unfair_attack, upset_with_me, complaint]
humour:
  aliases: [humor, humorous, funny]
  basis: "Goleman: managing relationships"
  text: Joke gently about the situation, never about them.
  approaches: [joke, exaggerate, warm]
  not_for: [loss, unfair_attack]
apology:
  basis: Nonviolent communication
  text: Say sorry for my part. No excuses.
  approaches: [apologise, acknowledge, repair]
  allow: [taking_blame]
celebration:
  basis: "Goleman: managing relationships"
  text: Celebrate with them.
  approaches: [cheer, credit, ask]
  not_for: [loss, worry, regret, upset_with_me, unfair_attack, annoyed_elsewhere, complaint]
firm:
  basis: "Goleman: self-management"
  text: Be brief, informative and friendly. Concede nothing.
  approaches: [hold, boundary, close]
  avoid: [giving_in]
  not_for: [loss]
professional:
  basis: "Goleman: self-management"
  text: Be courteous and formal.
  approaches: [acknowledge, act, ask]
