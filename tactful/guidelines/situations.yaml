# What their last message can be. The appraisal scores each `word`; the winner's text and
# approaches shape the replies, and its `avoid` names lists in phrases.yaml.
loss:
  word: loss
  reading: Something sad has happened to them
  definition: something sad happened to them, or they are low; not Me's fault
  basis: Active listening
  text: Name the loss. Do not fix it.
  approaches: [comfort, acknowledge, offer]
  avoid: [cheering, joking, false_comfort, taking_blame]
worry:
  word: worry
  reading: They are worried about something
  definition: they fear what is happening or may happen
  basis: Active listening
  text: Take the fear seriously. Predict nothing.
  approaches: [acknowledge, offer, ask]
  avoid: [cheering, false_comfort, taking_blame]
regret:
  word: regret
  reading: They feel bad about something they did
  definition: they feel guilty or embarrassed about what they did to someone else
  basis: "Goleman: understanding others' emotions"
  text: Do not judge them.
  approaches: [reassure, acknowledge, ask]
  avoid: [cheering, taking_blame]
upset_with_me:
  word: fault
  reading: They are hurt or upset by you
  definition: Me let them down, and they are hurt or angry, even if they say it is fine
  basis: Nonviolent communication
  text: Own what I did. No excuses.
  approaches: [apologise, acknowledge, repair]
  avoid: [cheering, taking_literally, claiming_done, excusing, blaming]
  allow: [taking_blame]
  dispute: true
unfair_attack:
  word: attack
  reading: They are attacking or pressuring you unfairly
  definition: they insult, accuse or guilt-trip Me, who did nothing wrong
  basis: "Goleman: self-management"
  text: Stay calm. Do not give in.
  approaches: [hold, boundary, calm]
  avoid: [cheering, giving_in, taking_blame, taking_literally]
  dispute: true
annoyed_elsewhere:
  word: anger
  reading: They are annoyed at someone or something else
  definition: they are annoyed at someone or something other than Me
  basis: Active listening
  text: Take their side. It is not my fault.
  approaches: [side with them, acknowledge, ask]
  avoid: [cheering, taking_blame, taking_literally]
good_news:
  word: success
  reading: They have good news
  definition: they are happy, proud or relieved
  basis: "Goleman: managing relationships"
  text: Share their joy.
  approaches: [cheer, credit, ask]
  avoid: [condoling]
  sincere: true
complaint:
  word: customer
  reading: They are complaining to you as a business
  definition: a customer complains to Me as the business
  basis: Active listening
  text: Name the fault and act. Promise no outcome.
  approaches: [apologise, act, ask]
  avoid: [cheering, taking_literally, claiming_done, blaming]
  allow: [taking_blame]
  dispute: true
request:
  word: request
  reading: They are asking something of you
  definition: they ask Me for a favour or a decision
  basis: Nonviolent communication
  text: Answer kindly. Invent no excuse.
  approaches: [ask, agree, decline]
  sincere: true
apology:
  word: apology
  reading: They are apologising to you
  definition: they apologise to Me
  basis: "Goleman: understanding one's own emotions"
  text: Be gracious and honest.
  approaches: [accept, be honest, move on]
  sincere: true
chat:
  word: chat
  reading: They are being friendly
  definition: friendly sharing, thanks or affection
  basis: Active listening
  text: Be warm and interested.
  approaches: [react, appreciate, ask]
  sincere: true
logistics:
  word: logistics
  reading: It is just practical
  definition: plain practical matters, with no feeling to speak of
  basis: "Goleman: managing relationships"
  text: Just answer, briefly.
  approaches: [confirm, add, ask]
  sincere: true
