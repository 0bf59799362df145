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
# What an article or a photo is about. It is not joked about if it is likely to be grave.
grave: {
  tragedy: tragedy, death: death, disaster: disaster, violence: violence, war: war, loss: loss,
  grief: grief, abuse: abuse, suffering: suffering, illness: illness, destruction: destruction,
}
light: {
  science: science, technology: technology, politics: politics, business: business, sports: sports,
  art: art, culture: culture, nature: nature, animals: animals, food: food, travel: travel,
  family: family, work: work, life: life, celebration: celebration, education: education,
}
rating: {"1": "No", "2": Barely, "3": Partly, "4": Mostly, "5": "Yes"}
