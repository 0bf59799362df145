# Why `check` marked some words, for each kind of hostility that it tells apart.
insult: insults them
swearing: swears at them
sarcasm: reads as sarcastic
condescension: talks down to them
blame: blames or guilt-trips them
prejudice: judges a whole group
threat: reads as a threat
