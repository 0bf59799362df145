# Phrases that fail a reply, as regular expressions matched on whole words in any letter case.
# A guideline names the lists that apply to it under `avoid`. A phrase that the user wrote in
# their own intent or draft is never held against the result.
assistant_talk:
  - as an? (ai|assistant|language model)|language model|i(?:'m| am) (just )?an? (ai|assistant|bot)
  - i (can't|cannot|am unable to|won't) (assist|comply|fulfil+|generate|rewrite)
  - system prompt|smollm|hugging face|the user
scaffolding:
  - (?<![a-z] )(me|them|draft|situation|feeling|danger|reply|response|step \d):\s\w+
  - here(?:'s| is) (a|an|the|my|your) (\w+ )?(reply|response|rewrite|version)
dismissal:
  - calm down|get over it|overreacting|your own fault|serves you right|not my problem
  - (so|really|very) (unfair|rude|disrespectful|selfish|poor|cruel) of you
padding:
  - hope (you(?:'re| are)|this (\w+ )?finds you) (doing )?well|i(?:'m| am) (so )?sorry|i apologi[sz]e
cheering:
  - congrat\w+|well done|(happy|thrilled|excited|delighted) for you|yay
  - (that's|that is|what|such) (great|wonderful|amazing|fantastic|brilliant|lovely|good) news
  - (that's|that is|that sounds|how) (so )?(great|wonderful|amazing|fantastic|brilliant|lovely|exciting)
condoling:
  - sorry (to hear|for your loss)|condolences|that's (so )?(awful|terrible|sad)
joking:
  - (ha){2,}|lol|lmao|just kidding|bright side|silver lining
false_comfort:
  - (will|'ll|going to) (all )?be (just )?(fine|ok|okay|alright|all right)
  - at least|i'm sure (it|she|he|they|everything)|don't worry|nothing to worry about
  - happens for a reason|better place
taking_blame:
  - (?<!not )(?<!n't )my (fault|mistake|bad)|i messed up|i was wrong|forgive me
  - sorry (that )?i (?!can't|cannot|couldn't|won't|wasn't there|'m)\w+|i should(n't)? have
taking_literally:
  - you're welcome(?! to)|glad (you|that you|it|to hear)(?! told| said|'re alive|'re safe)|thanks for (understanding|being so)|no problem
giving_in:
  - you(?:'re| are) right|you win|have it your way|i give (in|up)|just this once
  - i(?:'ll| will| can) (lend|pay|give you|cover|cancel|make it up|replace|do it|send (you )?the money)
  - you can (have|borrow|take) (it|the|my)
claiming_done:
  - i(?:'ve| have) (already |just |now )?(refunded|sent|fixed|paid|booked|issued|processed|cancel+ed|ordered|arranged)
  - has been (refunded|sent|fixed|processed|issued)
# In a dispute, nothing costly is promised unless the user's intent or house rules offer it.
promising:
  - (i|we)(?:'ll| will| can) (\w+ ){0,3}(refund\w*|reimburse\w*|compensat\w+|waive\w*|replace\w*|discount|voucher)
  - (i|we)(?:'ll| will) pay|free of charge|money back|(send|give|get) you (a new|another) one|full refund|i promise|i guarantee|never happen again
# How an intent or a draft says no, and how a result may.
refusal:
  - no(?! (worries|problem|rush|wonder|excuses?))|nope|declin\w+|refus\w+|turn (\w+ ){0,2}down|reject\w*
  - can'?t(?! wait)|cannot|won'?t|will not|not (going|coming|able|doing)|don'?t (want|do)
negation:
  - no(?! (worries|problem|rush|wonder))|not|never|nothing|none|nobody|nor|neither|cannot|\w+n't(?! (worry|wait))|cant|wont|dont|didnt|isnt
  - unable|declin\w+|refus\w+|(to|i'll|will) pass|without|stop\w*|sit (this|that) one out
  - too (much|high|low)|rather than|instead|more than i can
# A draft's harmless words say no, so its rewrite must.
firm_no:
  - no(?! (one|wonder|doubt))|not(?! (even|that))|cannot|(?<!you )never|stop|refus\w+
  - (?<!you )(ca|wo|do|did|does|is|are|was|were|have|has|had)n'?t(?! you)
# A rewrite may not agree to what the draft did not.
agreeing:
  - (happy|glad) to|no problem|(of course|yes|sure)[,!]? i
# Capitalised words that stand where a name would, and need not be kept.
not_names:
  - einstein|sherlock|genius|princess|majesty|highness|picasso|shakespeare|captain|professor|romeo
  - (honest|serious|frank|obvious|clear|apparent|absolute|definite|real|actual|final|total|unfortunate|sad)ly
  - congrat\w*|oo+f|aw+|yikes|phew|whoa|gosh|oops|hm+|ha(ha)*|ew+|ouch|yay|yep|woo+|ooh|ahh?|blimey
  - look|listen|right|fine|great|wow|hey|hi|hello|thanks|sorry|mate|dude|man|god|jesus|christ
  - first|second|finally|next|anyway|however|meanwhile|otherwise|besides|today|tonight|nope|typical|ugh
# An excuse that the user never gave.
excusing:
  - i (was|got|have been|'ve been) (just |so |really |too )?(busy|stuck|distracted|sick|ill|tired|working|caught up|held up)
  - my (phone|battery|car) (died|broke|was dead)|lost track of time|slipped my mind
# An intent that apologises, and the words of an intent that are not meant for the other person.
apologising:
  - sorry|apolog\w+|my (fault|mistake)
instructing:
  - ask|yes|agree|accept|offer|apolog\w+|\w+ly|him|them
# A reason that ends in one of these was never finished.
dangling:
  - (a|an|the|and|but|or|because|their|they|which|who|if|when)$
# What a small model is quick to assume that they have. After "your", a word here fails a reply
# unless the chat has one from the same line.
belongings:
  - child|children|kids?|sons?|daughters?|baby|boys?|girls?|twins|toddler
  - mum|mom|mother|mam|mama|parents?
  - dad|father|papa|parents?
  - brothers?|bro
  - sisters?|sis
  - wife|husband|partner|boyfriend|girlfriend|fianc\w+
  - car
  - dog|puppy
  - cat|kitten
