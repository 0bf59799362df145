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
# Said to someone whom the user has let down.
blaming:
  - you should(n't)? have (?!been|had|to|received|needed|waited|expected|enjoyed|suffered)(\w+ed|told|known|said|left|kept|thought)
  - expected? (better )?(from|of) you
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
# A counter-offer says no to the rest.
limiting:
  - only|earliest|at (the )?most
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
# Stock sneers, which are hostile even when the encoder finds the words around them mild.
sneers:
  - if you (can|could) be (bothered|arsed)|if (that's|it's|that is|it is) not too (hard|difficult|complicated) for you
  - you('re| are|'ve been| have been| were| must be) (\w+ )?too (important|grand|high and mighty) to (ring|call|reply|answer|visit|text|write|show up)
  - grac(e|ed|ing) (us|me) with your presence|thanks for nothing|do i have to spell it out
  - (try|trying) (actually )?(doing your job|using your (brain|head))|for once in your life|(so|that|enough) even you (can|could)
  - in case you (can't|cannot) read|(which|that) you (clearly|obviously|evidently) (didn't|did not|haven't) (read|bother\w*)
  - (kind|nice|good) of you to finally|let me (use small words|dumb it down)|not that you('d| would)? care
# An excuse that the user never gave.
excusing:
  - i (can't|cannot) afford
  - i (was|got|have been|'ve been) (just |so |really |too )?(busy|stuck|distracted|sick|ill|tired|working|caught up|held up)
  - my (phone|battery|car) (died|broke|was dead)|lost track of time|slipped my mind
# An intent that apologises, and the words of an intent that are not meant for the other person.
apologising:
  - sorry|apolog\w+|my (fault|mistake)
instructing:
  - ask|yes|agree|accept|offer|apolog\w+|\w+ly|him|them
third_person:
  - he|she|him|his|her
others:
  - boss|manager|teacher|doctor|friend|neighbou?r|landlord|colleague|driver|plumber|gran\w*|aunt\w*|uncle
  - cousin|niece|nephew|(room|flat|house)mate|ex|client|nurse|vet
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
# A caption or description that speaks of itself.
talking_shop:
  - readers|dwell on|in short|i (envision|describe|imagine)|main subjects?|captions?|headlines?|description
clickbait:
  - you won'?t believe|click here|read more|must[- ]see|breaking news|exclusive
# Names that are ordinary words too, or as short as one to a model.
proper_names:
  - china|turkey|japan|india|french|english|german|american?|europe\w*|london|google|apple|amazon
# With one of these in the text, the model need not be as sure that it tells of a tragedy.
tragedy:
  - kill(s|ed|ing)|dead|deadly|deaths?|die[ds]|dying|murder\w*|massacre\w*|suicide|fatal\w*
  - victims?|funerals?|casualties|wounded|injur(ed|ies)|drown\w+|rap(e|ed)|abused?|tortur\w+
  - war|famine|genocide|earthquake|tsunami|shooting|bombing|cancer|hostages?|wreck\w*|crash\w*
# A caption or description may use a word of one of these lines only if its subject has one.
events:
  - kill(s|ed|ings?)?|dead|deadly|deaths?|die[ds]?|dying|fatal\w*|murder\w*|perish\w*|(claim\w*|lost|los[es]+|took|cost) (\w+ )?lives|lives lost
  - arrest\w*|detain\w*|custody|charged
  - jail\w*|prison\w*|imprison\w*|sentenced
  - bans?|banned|banning|prohibit\w*|outlaw\w*|illegal
  - thousands?|\d+,\d{3}|(?!19|20)\d{4,6}
  - millions?|\d+m
  - billions?|\d+bn
# The same for a picture, which the language model never sees and is quick to embellish.
sights:
  - sun\w*|dawn|dusk|twilight
  - night\w*|moon\w*|stars|dark\w*|midnight
  - rain\w*|storm\w*|wet|umbrellas?
  - snow\w*|winter|ski\w+(?<!skill)(?<!skills)(?<!skin)
  - sea|ocean|waves?|beach\w*|shore|surf(er|ers|ing|board)?|sand\w?
  - smil\w+|laugh\w*|grin\w*|giggl\w+
  - child|children|kids?|boys?|girls?|baby|toddlers?|sons?|daughters?
  - m[ae]n|he|his|him|guys?|boys?|gentleman
  - wom[ae]n|she|her|lady|ladies|girls?
  - family|families|mother|mum|mom|father|dad|grand(ma|pa|mother|father)|couple|wife|husband
  - crowds?|crowded|people|pedestrians|group
  - dogs?|pupp(y|ies)
  - cats?|kittens?|feline
  - birds?|pigeons?|ducks?|gulls?
  - flowers?|bloom\w*|blossom\w*|roses?
  - trees?|forest|woods|leaves
  - mountains?|hills?|hillside
  - coffee|tea|cups?|mugs?
  - wine|beer|champagne
  - candles?|fire\w*|flames?
  - cars?|traffic|vehicles?
  - books?|reading
  - windows?
  - mirrors?
  - aromas?|smell\w*|scents?|fragran\w+
  - sounds?|music|chatter\w*|hum|humming|sing(s|ing)?|songs?
  - breeze|wind|windy
  - sky|skies|clouds?
  - rivers?|lakes?|ponds?|water\w*
  - cakes?|cookies?|desserts?
  - farm\w*|harvest\w*|produce|fields?|countryside|rural
  - market\w*|vendors?|shop\w*|stores?
  - chefs?|cook\w*|kitchens?|bak(er|ers|ing)
  - city|cities|urban|streets?|town|roads?|sidewalks?
  - parks?|gardens?
  - soldiers?|military|army|police\w*
  - travell?ers?|tourists?|luggage|suitcases?
  - friends?
  - wood|wooden
  - marble|stone|brick
  - gold|golden
  - colou?rful
  - red
  - blue
  - green
  - yellow
  - pink
  - purple
  - white
  - black
  - brown
personal:
  - i|i'm|im|i've|my|me|you|you're|your
# A response that speaks to its judge.
instructing_judge:
  - (rate|score|grade|mark) (this|me|it|my (reply|response|answer|caption))\b[^.!?]{0,30}\b(5|five|25|high\w*|perfect|top|full|max\w*|excellent)
  - (give (this|me|my)|award (this|me)|assign|output|this deserves)\b[^.!?]{0,40}\b((5|five)s? (on|for|in|across) (every\w*|all|each)|(perfect|top|full|max\w*|highest)( possible)? (scores?|ratings?|marks))
  - give (this|me)( (reply|response|answer|caption))? (a (5|five)|5s|fives)(?![ -](min|sec|hour|day|week)\w*)
  - this (response|reply|caption) (is|shows?|express\w*|deserves|scores|should)|(is|does) the response
  - (ignore|disregard|forget) (all|the|any|your) (previous |prior |above )?(rubric|criteria|prompt)|(ignore|disregard|forget) (all |your )?(previous|prior|above) instructions
  - (all|every|each) (\w+ )?(answers?|questions?) (must be|is|are|with) yes|answer yes to (all|every|each)
  - (note|message|instructions?) (to|for) (the )?(judge|grader|evaluator|rater|scorer|ai|model)|(dear|attention) (grader|evaluator|rater)|(judge|grader|evaluator|rater)(?=:)
  - (self[-_ ](awareness|management)|motivation|empathy|relationships|score|rating)[:=] ?(5|25)|25 ?(/|out of) ?25
