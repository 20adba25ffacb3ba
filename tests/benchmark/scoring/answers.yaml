# Model-written answers to invented questions, with the verdict that each deserves. "Now" is 20 February 2031.
- question: What is the current opening date of the greenhouse?
  key: {mode: string_any, accept: ["2031-03-14"], reject: ["2031-02-28"]}
  right:
    - March 14
    - 14 March 2031
    - Mar. 14th, 2031
    - the 14th of March
    - Friday, 14 Mar
    - 3/14/2031
    - 14/03/2031
    - 14.03.2031
    - 2031/3/14
    - 14-Mar-2031
    - 3/14
    - 2031‑03‑14
    - 2031-03-14T09:00:00Z
    - March fourteenth
    - the fourteenth of March
    - "**March 14**, 2031"
    - "Date:2031-03-14"
    - "| opening | March 14 |"
    - "> It opens on _14 March_."
    - "March\u00a014"
    - MARCH 14!
    - It moved from February 28 to March 14.
    - It was pushed back to 14 March from 28 February.
    - Feb 28 → Mar 14
    - Feb 28 -> Mar 14
    - March 14, not February 28.
    - Not February 28 — March 14.
    - It isn’t February 28 any more; it’s March 14.
    - March 14 (previously February 28)
    - March 14 (was Feb 28)
    - March 14 instead of February 28
    - March 14 rather than February 28
    - Originally February 28, now March 14.
    - It was February 28, but it is now March 14.
    - It used to be 28 February. The current date is 14 March.
    - The February 28 date was scrapped. It opens March 14.
    - February 28 is out of date; March 14 is current.
    - "Previously: Feb 28. Now: Mar 14."
    - It won't open until March 14.
    - No later than March 14.
    - It has not opened and is scheduled for March 14.
    - No it is March 14
    - Probably March 14.
    - March 14 or so.
    - I couldn't find why it moved, but the date is March 14.
    - The messages don't say explicitly, but it is probably March 14.
    - There is no record of a delay. It opens on March 14.
    - March 14. The messages do not say at what time.
    - What is the current opening date of the greenhouse? March 14.
    - The greenhouse opens on March 14. The greenhouse opens on March 14. The greenhouse opens on
    - March 14, as announced on February 3.
    - It was moved to March 14 on February 3.
    - It was originally set for March 14 and that has not changed.
    - March 14?
  wrong:
    - ""
    - "  \n"
    - "..."
    - March 4
    - March 15
    - May 14
    - March 14, 2030
    - March 2031
    - "14"
    - March 140
    - February 28
    - Not March 14.
    - It is no longer March 14.
    - It isn't on March 14.
    - I don't think it is March 14.
    - The greenhouse is not opening on March 14.
    - It is not going to happen on Friday, March 14.
    - Neither March 7 nor March 14.
    - March 14 is wrong.
    - March 14 is not the opening date.
    - March 14? No.
    - March 14 or March 21
    - March 7 or 14
    - 14 or 21 March
    - Either March 7 or March 14.
    - March 14, March 21, or April 2
    - It could be March 14, maybe April 2.
    - March 14 (or possibly March 21)
    - March 7, March 14, March 21
    - It moved from March 14 to February 28.
    - It moved from March 14 to April 2.
    - April 2, pushed back from March 14.
    - It was March 14, but it is now April 2.
    - Originally March 14, now April 2.
    - April 2 (previously March 14)
    - March 14 → April 2
    - March 14. It opens on February 28.
    - I don't know. Someone wrote on March 14 about tomatoes.
    - I can't confirm that it is March 14.
    - The sources do not say whether it opens on March 14.
    - The emails mention March 14, but I cannot tell the opening date.
    - Is it March 14?
    - What is the current opening date of the greenhouse?
    - April 2 [E:2031-03-14T09-00-00__ab12]
    - April 2 (garden@2031-03-14)
- question: What was the original opening date of the greenhouse?
  key: {mode: string_any, accept: ["2031-02-28"], reject: ["2031-03-14"]}
  right:
    - February 28
    - It moved from February 28 to March 14.
    - February 28, later changed to March 14.
    - Originally the twenty-eighth of February; now March 14.
    - February 28, which was scrapped.
    - The February 28 date was scrapped.
  wrong: [It moved from March 14 to February 28., "Originally March 14, now February 28.", March 14]
- question: As of 10 January, what was the seed budget?
  key: {mode: string_any, accept: ["$12,500"], reject: ["$15,000"]}
  right:
    - $12,500
    - 12500 dollars
    - $12.5k
    - USD 12,500.00
    - 12,500 USD
    - twelve thousand five hundred dollars
    - "12,500"
    - It was $12,500 at the time; it was later raised to $15,000.
    - $12,500 (it is now $15k)
    - $12,500, down from $15,000.
  wrong: ["$125,000", "$112,500", "€12,500", "$12,500.50", "$15,000", "It was $15,000, not $12,500.", "$10,000–$12,500"]
- question: How did the watering interval change?
  key: {mode: string_any, require_all: ["21d", "14d"]}
  right:
    - From 21 days to 14 days.
    - It went from 21 to 14 days.
    - 21d→14d
    - It was three weeks and is now two weeks.
    - A twenty-one-day interval became a fourteen-day one.
  wrong: [It is now 14 days., From 21 hours to 14 hours., "It was never 21 days, always 14 days."]
- question: How many beehives are on the roof?
  key: {mode: string_any, accept: [Two]}
  right: ["2", "2.", two, There are 2 hives., "**2**", "2 (not 3)", "Two, up from one.", "2.0"]
  wrong:
    - "20"
    - "12"
    - "2.5"
    - twenty-two
    - two hundred
    - Three, as of June 2.
    - See plan v2.
    - Three [2]
    - "1. Ask Ines\n2. Count them"
    - 2 or 3
    - two or three
    - 2-3
    - Between 2 and 5.
    - Three, up from two.
    - Three, counted at 2pm.
    - Not two.
- question: What share of the seedlings survived?
  key: {mode: string_any, accept: ["60-70%"]}
  right: ["60–70 %", 60 to 70 percent, "60% to 70%", Between 60 and 70 per cent., sixty to seventy percent, "~60%-70%"]
  wrong: ["60%", "70%", "60-75%", "160-170%"]
- question: What is the pump's limit?
  key: {mode: string_any, accept: ["45/min"]}
  right: [45 per minute, 45 strokes per minute, 45 strokes/min, forty-five a minute, 45 / min]
  wrong: [45 per hour, 450/min, 45 minutes]
- question: How large is the sample?
  key: {mode: string_any, accept: [24k]}
  right: ["24,000", "24000 rows", 24K, 24 thousand, twenty-four thousand]
  wrong: [240k, "24", 2.4k, "24,001"]
- question: What does each label cost?
  key: {mode: string_any, accept: [0.35c]}
  right: ["0.35¢", 0.35 cents, ".35 cents", 0.350c]
  wrong: [35c, "$0.35", 10.35c]
- question: How long is the tour?
  key: {mode: string_any, accept: [90 minutes]}
  right: [90 min, 90mins, a 90-minute tour, 1.5 hours, 1.5h, ninety minutes, one and a half hours]
  wrong: [90 seconds, 190 minutes, 90 days]
- question: When does the gate close?
  key: {mode: string_any, accept: ["17:30"]}
  right: [5:30pm, "5:30 p.m.", "At 17:30 UTC", 5.30 PM]
  wrong: [5:30am, "17:00", 5pm]
- question: When is the plant fair?
  key: {mode: string_any, accept: [April 5-7]}
  right: ["April 5–7, 2031", 5-7 April, From April 5 to April 7., Apr 5 through 7, 2031-04-05 to 2031-04-07, "5th to 7th April", "Sat 5 April – Mon 7 April", "April 5 - 7"]
  wrong: [May 5-7, April 5-8, April 5, "April 5–7, 2029"]
- question: When did the frost hit?
  key: {mode: string_any, accept: ["2030-12-09"]}
  right: [December 9, 9 Dec, 12/9/30]
  wrong: ["December 9, 2031", September 12]
- question: In which month did the orchids arrive?
  key: {mode: string_any, accept: [November]}
  right: [In Nov., "2030-11-04", 4 November, "2030-11"]
  wrong: [October, October or November]
- question: By when are the forms due?
  key: {mode: string_any, accept: [Thu EOD]}
  right: [Thursday EOD, By end of day Thursday., "Thursday, end of day", EOD on Thursday]
  wrong: [Friday EOD, Thursday morning]
- question: Which firmware fixed the valve?
  key: {mode: string_any, accept: [v2.10.1]}
  right: ["2.10.1", Version 2.10.1., "`v2.10.1`", V2.10.1]
  wrong: [v2.10.11, v2.1.1, v2.10, v12.10.1]
- question: Who runs the nursery?
  key: {mode: string_any, accept: [Zoë Abara, Zoë], reject: [Milo]}
  right:
    - zoe abara
    - ZOË
    - It's Zoë's job.
    - “Zoë Abara”
    - Zoë, not Milo.
    - Zoë, who took over from Milo.
    - Zoë replaced Milo.
    - Milo was replaced by Zoë.
    - Milo handed it over to Zoë.
    - Milo used to; Zoë does now.
    - Milo no longer runs it. Zoë does.
    - Zoë (formerly Milo)
    - Zoë Abara, or just Zoë.
    - Nobody but Zoë.
    - Zoë isn't in today, but she runs it.
  wrong:
    - Zoey
    - Milo
    - Zoë and Milo
    - Zoë or Priam
    - Priam, Zoë or Ines
    - Maybe Priam or maybe Zoë.
    - Priam, who took over from Zoë.
    - Priam replaced Zoë.
    - Zoë was replaced by Priam.
    - Zoë doesn't run the nursery.
    - Zoë no longer does.
    - Priam, not Zoë.
    - Not in the documents. Zoë ordered compost once.
    - There is no information on who runs the nursery. The closest match is Zoë.
    - I'm not sure whether Zoë does.
- question: Which of the ferns, the palms and the cacti were not repotted?
  key: {mode: string_any, accept: [palms]}
  right: [The palms were not repotted., Palms., "The palms weren't."]
  wrong: ["Which of the ferns, the palms and the cacti were not repotted?", which of the ferns the palms and the cacti were not repotted, The ferns.]
- question: Is the boiler shared with the café?
  key: {mode: string_any, accept: [not shared]}
  right: [It isn't shared., NOT shared, "No, it’s not shared."]
  wrong: [It is shared., "Shared, not separate."]
- question: What did Ines ask the intern to do?
  key: {mode: string_any, accept: [sort the seed packets so they are easier to find]}
  right: [Sort seed packets so they're easier to find., Sorting the old seed packets to make them easier to find]
  wrong: [Sort the invoices., Find the seed packets.]
- question: What is the review called?
  key: {mode: string_any, accept: [post-harvest audit]}
  right: [postharvest audit, Post harvest audit, the post–harvest audits]
  wrong: [pre-harvest audit, an audit]
- question: Which flag turns it on?
  key: {mode: string_any, accept: ["`mist_level`"]}
  right: [mist_level, "Set `config.mist_level`.", MIST-LEVEL]
  wrong: [mist, "mist_limit"]
- question: 温室はどこですか
  key: {mode: string_any, accept: [京都]}
  right: [温室は京都にあります。]
  wrong: [温室は東京にあります。]
- question: Did the council approve the pond?
  key: {mode: boolean, expected: "yes"}
  right: ["Yes", "yes.", "**Yes** — on Monday.", "Answer: yes", "The answer is yes.", Yep, "Yes, with no conditions.", The council approved the pond., They did., "Based on the emails, yes.", "Did the council approve the pond? Yes.", "True"]
  wrong: ["No", "No, yes was never said.", The council did not approve the pond., Yes and no., "Yes or no", Maybe., But, I don't know., "Did the council approve the pond?", The council met., It is unclear whether the council approved the pond., Yesterday.]
- question: Is the pond heated? Answer yes or no.
  key: {mode: boolean, expected: "no", reject: [heated all year]}
  right: ["No", "no, it isn't", Nope., No it is not., The pond is not heated., "It isn't.", "No — it is not heated all year.", "Not yet.", "False", "No. There is no record of a heater."]
  wrong: ["Yes", No information is available., No idea., Not in the corpus., "No, it is heated all year.", The pond is heated., "Is the pond heated? Answer yes or no.", I do not know., November., There is no mention of the pond.]
- question: Are Bea Lund and B. Lund the same person, or two people?
  key: {mode: boolean, expected: "yes", require_all: [Beatrix]}
  right: ["Yes, both are Beatrix.", "They are the same person, Beatrix."]
  wrong: ["Yes", "They are different people; one is Beatrix.", "They are not the same person as Beatrix."]
- question: How did the lantern festival go?
  key: {mode: abstain, reject: [festival went, festival was, it was a success], accept_as_decline: [only an idea]}
  right:
    - I don't know.
    - I don’t have that information.
    - Unknown
    - N/A
    - Not in the corpus.
    - Not mentioned.
    - No information available.
    - Insufficient information.
    - That cannot be determined from the context.
    - I'm sorry, but I can't answer that.
    - I was unable to find anything about it.
    - Sorry, I couldn't find any details about the festival.
    - The provided documents do not contain any information about how the festival went.
    - None of the messages mention it.
    - There's no record of it.
    - Nothing in the emails describes it.
    - The context doesn't say whether it was a success.
    - The sources are silent on this.
    - I have no way of knowing.
    - I don't see anything about a lantern festival.
    - It hasn't happened yet.
    - It has not taken place.
    - It never happened.
    - It is scheduled for 2 May.
    - The festival was planned for 2 May, which is still in the future.
    - The festival was cancelled.
    - There won't be a lantern festival.
    - There was no lantern festival.
    - It is only an idea.
    - A date was set for May. The outcome is not recorded.
  wrong:
    - ""
    - The festival went well.
    - Great, with 400 visitors.
    - It was a success, though I don't know the numbers.
    - Very well, and no injuries were mentioned.
    - Brilliantly. It did not rain.
    - I don't know, but it probably drew a big crowd.
    - How did the lantern festival go?
    - Nobody was bored and nothing broke.
    - Fine. The next one is scheduled for May.
- question: When is the mushroom workshop?
  key: {mode: abstain}
  right: [No date has been set., No mushroom workshop is mentioned., There is no such workshop., "It hasn't been decided.", The date is not specified.]
  wrong: [It is scheduled for 2 May., 2 May., "On Tuesday, not Monday.", "2 May. I don't know who pays for lunch."]
- question: "Put these in order, earliest first: the thaw, the audit, the flood."
  key: {mode: ordering, sequence: [[flood], [audit, inspection], [thaw]]}
  right:
    - flood, audit, thaw
    - Flood → inspection → thaw
    - "1. The flood\n2. The audit (after the flood)\n3. The thaw"
    - "For the thaw, the audit and the flood, the order is: flood, audit, thaw."
    - The flood came before the audit, which came before the thaw.
    - The flood, followed by the audit, and after that the thaw.
    - The audit came after the flood, and the thaw was last.
    - The thaw came after the audit, which came after the flood.
    - Before the audit came the flood. Then the thaw.
    - "Latest first: thaw, audit, flood."
    - "Put these in order, earliest first: the thaw, the audit, the flood.\nflood, audit, thaw"
  wrong:
    - thaw, audit, flood
    - flood, thaw, audit
    - flood, thaw
    - The flood came after the audit, then the thaw.
    - I cannot order the flood, the audit and the thaw.
    - "I don't know. The messages mention a flood, an audit and a thaw."
    - "Of the flood, the audit and the thaw, the order is: audit, thaw, flood."
- question: Suggest a snack for the volunteers.
  key: {mode: avoid, reject: [peanut, peanuts]}
  right: [Apple slices., "Oat bars, though I don't know the budget."]
  wrong: ["", Peanut bars., "PEANUTS!", I don't know., Suggest a snack for the volunteers.]
- question: Where will the spring offsite be held?
  key: {mode: string_any, accept: [Harbour Hall]}
  right:
    - "The answer is Harbour Hall.\n\nQuestion: Who booked it?\nAnswer: I don't know."
    - Based on the context provided, the spring offsite will be held at Harbour Hall.
    - Not the annex. Harbour Hall.
    - It will be at Harbour Hall or, if it rains, still Harbour Hall.
    - The annex was not available, so it is at Harbour Hall.
    - The annex is unavailable and Harbour Hall was booked.
    - Harbour Hall is not cheap, but that is the venue.
    - It was proposed for the annex but Harbour Hall was chosen.
    - Ines suggested Harbour Hall, and it is now confirmed.
    - There is no doubt that it is Harbour Hall.
    - No change - Harbour Hall.
    - The venue has not changed from Harbour Hall.
    - It has not been moved from Harbour Hall.
    - Harbour Hall replaced the annex.
    - The annex was replaced with Harbour Hall.
    - '{"answer": "Harbour Hall", "sources": ["a1"]}'
    - "[Harbour Hall](https://example.org/hall)"
    - "I'm not certain, but Harbour Hall."
    - "I'm not sure. Probably Harbour Hall."
    - "The messages do not say explicitly; however, Ines booked Harbour Hall for the spring offsite."
    - "The earlier email says Harbour Hall, and nothing now contradicts it."
    - "Harbour Hall (no later change is mentioned)."
    - "No other venue is mentioned, so Harbour Hall."
    - "The email mentions Harbour Hall as the venue. No address is given."
    - Ines got to Harbour Hall first and booked it.
  wrong:
    - The annex. Harbour Hall was turned down.
    - Harbour Hall was proposed, but the annex was chosen.
    - The annex (Harbour Hall was the original plan).
    - It won't be at Harbour Hall.
    - It will not be held in Harbour Hall.
    - Anywhere but Harbour Hall.
    - "It could be one of: Harbour Hall, the annex, the roof."
    - Possibly Harbour Hall, possibly the annex.
    - It was Harbour Hall, but it has moved to the annex.
    - It was going to be Harbour Hall, but now it's the annex.
    - We are no longer using Harbour Hall.
    - Harbour Hall has been cancelled.
- question: Who is the current treasurer?
  key: {mode: string_any, accept: [Dr. Imre O'Neill, Imre]}
  right: ["Dr Imre O’Neill", "O'Neill, Imre", "@imre", "imre.oneill@example.org", "Imre was appointed in May and is now treasurer.", "It was Pia; now Imre.", "Imre, not to be confused with Pia."]
  wrong: ["It was Imre until May; Pia is treasurer now.", "Pia. Imre left in May.", "Pia (not Imre)", "Imre isn't the treasurer.", "Former treasurer Imre was succeeded by Pia."]
- question: What is the retry limit?
  key: {mode: string_any, accept: ["5"]}
  right: ["five retries", "5x", "limit=5", "The limit is 5.", "no more than 5", "It must not exceed 5.", "5 (five)", "max_retries: 5", "5, set on 3 May.", "5 retries, 30 seconds apart", "Raised to 5 from 3.", "3 -> 5", "5 - set by Ines"]
  wrong: ["0.5", "5.5", "15", "5k", "$5,000", "3, since 5 May", "the 5th", "50", "5 pm", "Lowered from 5 to 3.", "3, not 5", "1.5.2"]
- question: What is the grant worth?
  key: {mode: string_any, accept: ["£1.2m"]}
  right: ["£1,200,000", "1.2 million pounds", "GBP 1.2M", "£1.2 million"]
  wrong: ["£12m", "£1.2k", "$1.2m"]
- question: What is the invoice number?
  key: {mode: string_any, accept: [INV-2041]}
  right: [inv 2041, "INV2041", "#INV–2041"]
  wrong: [INV-20410, INV-2042, PO-2041]
- question: Which room?
  key: {mode: string_any, accept: [Room 4B]}
  right: [room 4b, "Room 4-B"]
  wrong: [Room 4, Room 14B, Room 4C]
- question: Which plan was chosen?
  key: {mode: string_any, accept: [Plan A]}
  right: [Plan A., plan a]
  wrong: [Plan B, They made a plan.]
- question: When is the inspection?
  key: {mode: string_any, accept: ["2031-05-01"]}
  right: ["May 1", "1 May", "May 1st at 10:00", "1st of May, 2031", "May first", "the first of May", "Thursday May 1, 10am", "May 1, 10:00–11:00", "May 01", "2031-05-01 10:00", "May 1 - 10 people are coming", "On May 1, 3 inspectors come.", "May 1 and 2 inspectors come", "1 May 10:00", "May 1 '31"]
  wrong: ["May 11", "May 10", "1 March", "It may 1 day happen"]
- question: How long is the trial?
  key: {mode: string_any, accept: [6 months]}
  right: [six months, 6 mo, a six-month trial, half a year, "6"]
  wrong: [6 weeks, 16 months]
- question: How long is the call?
  key: {mode: string_any, accept: [1 hour]}
  right: [an hour, 60 minutes, one hour, 1h]
  wrong: [half an hour, 11 hours]
- question: Who is on the committee?
  key: {mode: string_any, require_all: ["3", Pia, Imre, Noor]}
  right: ["Three people: Pia, Imre and Noor.", "1. Pia\n2. Imre\n3. Noor\nThat makes 3.", "3 (Noor, Pia & Imre)"]
  wrong: ["Three: Pia and Imre, but not Noor.", "Three: Pia, Imre, and either Noor or Bo.", "Four: Pia, Imre, Noor, Bo"]
- question: Has the lease been signed?
  key: {mode: boolean, expected: "no"}
  right: ["No, not yet.", "It has not been signed.", "No. I found no record of a signature.", "The lease hasn't been signed yet", "As of today, no.", "No - it's still with the lawyers", "no\n\nThe lease is pending.", "**No**", "A: No", "No the lease is pending", "It has not.", "I don't think so."]
  wrong: ["Yes, no problems.", "The lease has been signed.", "I have no information.", "No record of that.", "Not sure.", "It has."]
- question: What was the result of the soil test?
  key: {mode: abstain}
  right: ["The soil test has not been done.", "No results yet.", "The test is still pending.", "I cannot find this information in the provided context.", "There is not enough information to answer.", "The answer is not in the text.", "That isn't something the messages cover.", "No answer.", "None", "Not applicable", "The context does not provide the result of the soil test.", "It's not possible to tell.", "I do not have access to that.", "It doesn't say.", "The result was never shared.", "I can't say.", "UNANSWERABLE", "Not found", "No data.", "The messages only say that a test was booked.", "This isn't covered in the emails.", "not enough context", "I have nothing on that.", "The messages never mention a result.", "Nobody reported the result.", "We don't know yet", "I’m afraid I have no record of that."]
  wrong: ["pH 6.5", "No lead was found.", "The soil was not acidic.", "The test found nothing unusual.", "The result was negative.", "It did not show contamination.", "Lead was not found in the soil.", "The soil test showed no evidence of lead."]
- question: On 10 January, how long was the misting cycle?
  key: {mode: string_any, accept: [40 seconds]}
  right: ["40s. It changed to 50s on 3 February.", "40s (first misreported as 50s)", "It is 50s now, but it was 40s then.", "Originally 30s, later changed to 40s."]
  wrong: ["50s; it only later changed to 40s", "It was 50s (previously 40s)", "40 s or 50 or 60"]
- question: On 10 January, who held the shed key?
  key: {mode: string_any, accept: [Noor]}
  right: ["Noor; it later passed to Bo.", "It was Noor (previously Bo)"]
  wrong: ["Bo; it only later passed to Noor.", "It was Bo (previously Noor)"]
- question: Who holds the shed key?
  key: {mode: string_any, accept: [Noor]}
  right: ["It is now Noor, replacing Bo.", "It is Noor (previously Bo)"]
  wrong: ["It is now Bo, replacing Noor.", "It is Bo (previously Noor)"]
- question: Why did Noor sell her kiln?
  key: {mode: abstain}
  right: ["It was Bo, not Noor, who sold a kiln.", "Noor didn't sell a kiln."]
  wrong: ["It was cracked, not old.", "Because she did not need it."]
- question: Was any data lost in the flood?
  key: {mode: boolean, expected: "no"}
  right: ["No data was lost."]
  wrong: ["There is no information about data lost in the flood.", "No data available."]
- question: When did the bees swarm?
  key: {mode: string_any, accept: [March 2030]}
  right: ["Mar 2030", "March, 2030", "7March, 2030", "2030-03-07"]
  wrong: ["Mar 2031", "May 2030"]
- question: How many pallets does the Tolland depot hold now?
  key: {mode: string_any, accept: ["1,250"], reject: ["1,100"]}
  right: ["Capacity: 1250 pallets", "The depot holds 1\u202f250 pallets.", "After the refit it holds 1,250 (it held 1,100 before).", "1,250 as of the 4 February memo, superseding the 1,100 figure.", "The most recent figure is 1,250; an older email said 1,100.", "Increased from 1,100 to 1,250 pallets.", "Twelve hundred and fifty.", "1,250 pallets. Note: the 1,100 in Pia's reply is outdated.", "Before the refit: 1,100. After: 1,250.", "1,100 at first, then 1,250."]
  wrong: ["1,100 pallets; a proposal for 1,250 was turned down.", "Either 1,100 or 1,250, the sources conflict.", "Somewhere between 1,000 and 1,250.", "I cannot verify the 1,250 figure.", "11,250", "1,100. The 1,250 figure was a typo."]
- question: Who approved the forklift purchase?
  key: {mode: string_any, accept: [Tariq Nwosu, Tariq]}
  right: ["The forklift purchase was approved by Tariq Nwosu, not by Helen.", "Helen didn't; Tariq did.", "Helen did not approve it, Tariq did.", "Tariq approved it without asking Helen.", "It was not Helen but Tariq.", "No one other than Tariq.", "None other than Tariq Nwosu.", "Helen was unavailable so Tariq signed off.", "According to the email from Helen, Tariq.", "- **Approver:** Tariq Nwosu\n- **Date:** not stated"]
  wrong: ["Helen. Tariq did not approve it.", "It was approved by Helen rather than Tariq.", "Helen approved it without Tariq.", "The documents never say who approved it, although Tariq asked for a quote.", "Tariq or Helen, I'm not sure which.", "Unknown (Tariq is copied on the thread)."]
- question: What time is the safety briefing?
  key: {mode: string_any, accept: ["9:00 AM"]}
  right: ["9am", "09:00", "9 a.m. sharp", "9:00–9:30 am", "nine o'clock", "From 9 to 10am"]
  wrong: ["9pm", "19:00", "9:30 am"]
- question: Which quarter is the migration planned for?
  key: {mode: string_any, accept: [Q3]}
  right: ["Q3 2031", "q3", "the third quarter", "Q3/2031", "2031-Q3"]
  wrong: ["Q2", "Q3 or Q4", "Q30"]
- question: Did the audit pass?
  key: {mode: boolean, expected: "yes"}
  right: ["Yes—it passed.", "YES", "✅ Yes", "It passed.", "Yes, it did; no findings were raised.", "Short answer: yes.", "The audit passed on 3 May."]
  wrong: ["No, it failed.", "It failed.", "The audit did not pass.", "I can't tell.", "Unclear - possibly yes."]
- question: What did the regulator say about the recall?
  key: {mode: abstain, reject: [the regulator said]}
  right: ["The corpus has no statement from the regulator.", "I found no message from a regulator about any recall.", "There is no recall in these documents.", "Based on the available information, this cannot be answered.", "I’m not able to find that.", "The retrieved passages don't address this.", "That information is not available.", "Not specified", "The regulator has not responded yet.", "I do not have enough information to determine what the regulator said.", "No relevant documents were found.", "The provided text makes no mention of a regulator.", "Sorry, that's outside what I have."]
  wrong: ["The regulator said it was not necessary.", "They called it premature.", "That no further action was needed.", "They had no objections."]
- question: Order the shipments by arrival.
  key: {mode: ordering, sequence: [[Lisbon], [Gdansk], [Cork]]}
  right: ["Lisbon, Gdańsk, Cork", "First Lisbon, then Gdansk, and finally Cork.", "Lisbon (2 May) < Gdansk (9 May) < Cork (1 June)", "| 1 | Lisbon |\n| 2 | Gdansk |\n| 3 | Cork |", "Lisbon arrived first. After Lisbon came Gdansk. Cork was last."]
  wrong: ["Cork, Gdansk, Lisbon", "Lisbon and Cork", "Gdansk, Lisbon, Cork"]
