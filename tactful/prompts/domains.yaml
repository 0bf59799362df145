# Few-shot examples for context generation and emotion reasoning, five for each kind of text.
# Model-written: every text is invented, and every feeling is an adjective from lexicon.yaml.
account:
  about: People describe, when asked afterwards, a situation in which they felt a strong emotion.
  examples:
    - text: I forgot to pick up my grandmother, and she waited an hour in the rain.
      context: The writer is a grandchild whose lapse caused hardship for an older relative relying
        on them.
      feeling: guilty
      reason: they left their grandmother waiting in the rain
    - text: When the list went up and I saw I had passed on my third attempt.
      context: The writer is probably an exam candidate who failed twice and had much riding on
        this result.
      feeling: relieved
      reason: they finally passed after failing twice
    - text: A colleague presented my work as his own and was praised for it.
      context: The writer is an employee whose standing at work depends on getting credit for what
        they do.
      feeling: angry
      reason: they saw a colleague take credit for their work
    - text: Our brakes stopped working halfway down a steep mountain road.
      context: The writer was in a vehicle that could not slow down, with lives at risk.
      feeling: scared
      reason: they could have crashed with no way to stop
    - text: When I cleared out my father's workshop a month after he died.
      context: The writer recently lost a parent and was sorting belongings closely tied to his
        daily life.
      feeling: sad
      reason: they were surrounded by reminders of their late father
tweet:
  about: People post short, informal public updates, often with hashtags, as things happen to them.
  examples:
    - text: "couldn't run a mile in january. just finished my first marathon #running"
      context: The writer is a new runner announcing a milestone that took long training to reach.
      feeling: proud
      reason: they trained hard and finished their first marathon
    - text: waved back at someone who was waving at the person behind me. moving abroad now
      context: The writer made a small public blunder and is joking about leaving the country
        over it.
      feeling: embarrassed
      reason: they returned a wave meant for someone else
    - text: "just found half a worm in my salad. HALF. #lunch"
      context: The writer was partway through a meal and implies they may have eaten the other half.
      feeling: disgusted
      reason: they may have swallowed part of a worm
    - text: wait the quiet guy from my class is on national tv right now??
      context: The writer is reacting live to seeing an acquaintance somewhere that does not fit
        his reputation.
      feeling: surprised
      reason: they never expected to see their classmate on television
    - text: third weekend in this city and the only person i've talked to is the cashier
      context: The writer probably moved recently and has not yet found anyone to spend free time
        with.
      feeling: lonely
      reason: they have nobody to talk to in their new city
chat:
  about: People send casual messages to someone they know, as part of an ongoing conversation.
  examples:
    - text: they said yes to the apartment!! we get the keys on friday
      context: The writer has just secured a new home and is sharing the news with someone close.
      feeling: excited
      reason: they are about to move into a new home
    - text: oh lovely, you left me all the dishes again. so thoughtful of you
      context: The writer probably shares a home with the reader and uses mock praise about chores
        repeatedly left undone.
      feeling: annoyed
      reason: they have been left with the dishes again
    - text: i'm on the 5:40 bus, should be there around six
      context: The writer is giving a routine travel update to someone expecting them, with little
        at stake.
      feeling: neutral
      reason: they are only saying when they will arrive
    - text: mom still isn't picking up and she should have been home hours ago
      context: The writer cannot reach a parent who is long overdue and does not know why.
      feeling: worried
      reason: they cannot reach their mother and she is late
    - text: saw the photos from your party. i guess i thought i'd be invited
      context: The writer probably counts the reader as a friend and is now questioning how close
        they are.
      feeling: hurt
      reason: they were left out of a friend's party
customer:
  about: Customers write to a company's support team about an order, an account or a service.
  examples:
    - text: Your agent stayed on the line until all my files were restored. Thank you so much.
      context: The writer is a customer who nearly lost their files and is acknowledging the help
        they received.
      feeling: grateful
      reason: they got their files back with an agent's patient help
    - text: Fantastic service. Only four calls so far and my internet is still down.
      context: The writer is a subscriber using mock praise after repeated attempts to get an
        outage fixed.
      feeling: frustrated
      reason: they have called four times and still have no internet
    - text: Please send a copy of my March invoice to the address on file.
      context: The writer is an existing customer making a routine paperwork request and reporting
        no problem.
      feeling: neutral
      reason: they are simply asking for a copy of an invoice
    - text: The app says delivered, but your email says not yet shipped. Which is it?
      context: The writer is a buyer tracking an order who has received two contradictory updates
        from the company.
      feeling: confused
      reason: they were told two different things about their order
    - text: I saved for months for this coat, and the fabric is much thinner than pictured.
      context: The writer made a major purchase for their budget, relying on how the seller showed
        the product.
      feeling: disappointed
      reason: they saved up for a coat that fell short
