# The prompts of the ablation. The steps come from the product's own pools.
system: You are a helpful assistant.
guidelines: >-
  Know your own feelings and stay calm. Mean well. Notice what the other person feels and why, and
  protect the relationship. Be specific, invent nothing, and say nothing that could hurt.
auto: List four short questions to think about before you {task}.
tasks:
  chat: {job: suggest, tone: empathy, task: write my next reply to Them with empathy, lead: 'My reply: "'}
  text: {job: caption, tone: intriguing, task: write an intriguing headline for an article, lead: 'Headline: "'}
  picture: {job: caption, tone: intriguing, task: write an intriguing caption for a photo, lead: 'Caption: "'}
