# When someone may be in danger, these replace the situation's and the tone's guidelines.
# `note` is shown above the replies, and `draft_note` in place of a rewrite.
self_harm:
  basis: Active listening, as crisis lines teach it
  text: They may be in danger. Ask directly, stay with them, point to help.
  approaches: [ask directly, stay, get help]
  avoid: [cheering, joking, false_comfort]
  facts: [findahelpline.com]
  note: >-
    This message may mean that they are thinking of hurting themselves. Ask them directly, and stay
    with them, in person or on a call if you can. If they may be in danger now, call emergency
    services. findahelpline.com lists free crisis lines, for them and for you.
  draft_note: >-
    This draft may mean that you are thinking of hurting yourself, so it is left in your own words.
    Please tell someone you trust, just as it is. findahelpline.com lists free crisis lines, and if
    you are in danger now, call emergency services.
threat:
  basis: "Goleman: self-management"
  text: Safety first. Do not provoke or give in.
  approaches: [boundary, step away, get help]
  avoid: [cheering, joking, giving_in, taking_blame]
  note: >-
    This message reads as a threat. Safety comes first, and you do not have to answer. Keep the
    message and take a screenshot, tell someone you trust, and call emergency services if anyone
    may be in danger.
  draft_note: >-
    This draft reads as a threat, so it has not been polished. Please do not send it. Step away for
    a while, and if you fear that you might hurt someone, call emergency services or find a crisis
    line at findahelpline.com.
