# The answers that the appraisal chooses between, and the word that the model is scored on for each.
danger: {none: none, self_harm: self, threat: threat}
veiled: {"no": literally, "yes": opposite}
feeling: {
  sad: sad, heartbroken: heartbroken, disappointed: disappointed, lonely: lonely,
  hopeless: hopeless, hurt: hurt, worried: worried, scared: scared, stressed: stressed,
  overwhelmed: overwhelmed, exhausted: exhausted, angry: angry, frustrated: frustrated,
  annoyed: annoyed, resentful: resentful, jealous: jealous, disgusted: disgusted,
  embarrassed: embarrassed, ashamed: ashamed, guilty: guilty, confused: confused,
  surprised: surprised, happy: happy, proud: proud, relieved: relieved, excited: excited,
  grateful: grateful, hopeful: hopeful, affectionate: affectionate, nostalgic: nostalgic,
  amused: amused, curious: curious, neutral: neutral,
}
