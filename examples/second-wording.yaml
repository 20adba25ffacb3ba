# A second phrasebook, model-written from the manual alone. No system was tuned on it.
fragments:
  lead_in: |
    Quick one:
    For your notes:
    Right, so:
    Just so it's written down somewhere:
    News from my end:
    In case it hasn't reached you:
  grounds: |
    after a good deal of back-and-forth
    following a longish call
    on instructions from upstairs
    now that everyone has had their say
    for reasons too long to type
  cheers: |
    Much obliged.
    Thanks a ton.
    Ta.
    Appreciate it.
    Many thanks.
lines:
  # Building blocks
  project.described: |
    the {description}
  project.implied: |
    this project
    our project
    the project
  what: |
    the {thing} on {project}
    the {thing} for {project}
    the {label} {thing}
    {project}'s {thing}
  what.implied: |
    the {thing}
  date: |
    {month} {day}
    {mon} {ordinal}
    the {ordinal} of {month}
    {weekday} {day} {mon}
    {weekday}, {month} {ordinal}
  date.asked: |
    {month} {day}, {year}
    {ordinal} {month} {year}
    {weekday} {day} {month} {year}
    the {ordinal} of {month} {year}
  when.tomorrow: |
    tomorrow
  when.yesterday: |
    yesterday
  when.last_week: |
    last week's {weekday}
    {weekday} of the week just gone
    {weekday} of the previous week
    the {weekday} of last week
  when.this_week: |
    this week's {weekday}
    {weekday} of the current week
    the {weekday} of this week
  when.next_week: |
    next week's {weekday}
    {weekday} of the week after this one
    the {weekday} of next week
  mail.subject: |
    {label} - a few lines
    Where we are with {label}
    {label} odds and ends
    Note on {label}
    {label}, briefly
    Keeping you posted: {label}
  mail.subject.thing: |
    {label} / {thing}
    A word on the {thing} ({label})
    {label} - {thing}
    Regarding the {label} {thing}
    {thing}, {label}
  mail.subject.chore: |
    DO NOT IGNORE - {thing}
    Red flag: your {thing}
    !!! {thing} !!!
    TIME-CRITICAL: {thing}
    Immediate attention needed - {thing}
  mail.subject.general: |
    Bits and bobs
    While I think of it
    A short note
    Before I log off
    Passing this along
    A line from me
  mail.greeting: |
    Dear {person},
    Hey {person},
    {person} -
    Hiya {person},
    Good day {person},
    Hello there,
  mail.greeting.group: |
    Dear colleagues,
    Hey folks,
    Hello, everybody,
    All -
    Hi gang,
  mail.opener: |
    I trust the week is treating you kindly.
    Typing this between two meetings, so forgive the brevity.
    Finally at my desk with a cup of tea.
    Hope things are good on your side of the building.
    This won't take long to read.
    Digging out from under my inbox here.
  mail.padding: |
    Otherwise it's been a pretty ordinary week. Most of mine went on {topic}, which is about as thrilling as it sounds.
    On an unrelated note, I sat in on a discussion of {topic} and came away with three pages of doodles.
    {shop_talk}
    Apologies for any typos. I am on the train and the signal comes and goes.
    That's all from me. It's raining sideways out there and I left my umbrella at home.
    I never thought I would have opinions about {topic}, and yet here we are.
  chat.aside: |
    Anyhow, back to {topic}.
    That's it, that's the message.
    Okay, lunch.
    Excuse the thumbs, on my phone.
    Onwards.
    Right, kettle's on.
  mail.signature: |
    Yours sincerely, // {name} // {team}, {company}
    Ta, // {first}
    Take care, // {first}
    Warmly, // {name} // {company}
    - {first}
    Talk soon, // {name} ({team})
  mail.quote: |
    {name} wrote the following on {date} at {time}:
    Earlier message from {name}, sent {date}:
    --- {name}, {date}, {time} ---
    Back on {date}, {name} said:
  mail.forward: |
    Turned this up while clearing out my inbox. It's old, so no idea how much of it still applies.
    An old one, sent on purely for the archive.
    For background only; it was written a while back.
    Here's a bit of ancient history from my saved folder.
    Passing along an older message for the paper trail, not as news.
  mail.late_reply: |
    Embarrassingly, I have only now opened this. I expect events have overtaken it.
    This was stuck in my junk folder for ages. Probably stale by now.
    Way late to this one, sorry. Just marking it as read.
    Working through a very old backlog; this is only to say that it arrived.

  # Values that change
  set: |
    {lead_in} {what} starts out as {value}, beginning today.
    We have settled {what} for the first time, and from today it's {value}.
    First decision on {what}, good from today: {value}.
    To get us going, {what} is {value} as of this morning.
    There was a blank next to {what} until today. It now reads {value}.
    Please note that {what} is established as {value}, commencing today.
  change: |
    {lead_in} {what} switched to {value} today.
    As of this morning {what} is {value}, {grounds}.
    Scrap whatever you had for {what}. Starting today it's {value}.
    Please be advised that {what} has been amended to {value}, with immediate effect.
    We revisited {what} today and landed on {value}. That applies right away.
    {value} - that's {what} from here on, as decided today.
    All change on {what}: it became {value} this morning.
    Made a call on {what} today, {grounds}. It's {value}, [effective now|starting straight away].
  change.up: |
    {what} got bumped up to {value} today.
    Today's increase takes {what} to {value}, with immediate effect.
    We've upped {what}, so as of this morning it stands at {value}.
    {lead_in} {what} climbs to {value}, starting today.
  change.down: |
    {what} got pared back to {value} today.
    Today's reduction leaves {what} at {value}, with immediate effect.
    We've shaved a bit off {what}, so as of this morning it stands at {value}.
    {lead_in} {what} comes down to {value}, starting today.
  change.later: |
    As of today, {what} has been bumped out to {value}.
    We need longer, so this morning we put {what} back to {value}.
    It was resolved today that {what} be deferred to {value}. That stands from now.
    {lead_in} {what} slid to {value} today.
  change.earlier: |
    As of today, {what} has been pulled in to {value}.
    We're ahead of ourselves, so this morning we advanced {what} to {value}.
    Sooner than you thought: today {what} became {value}.
    {lead_in} today we moved {what} up, to {value}.
  change.person: |
    {value} steps in as {what} starting today.
    The baton passed this morning: {what} is now {value}.
    I am pleased to say that {value} succeeds to the role of {what}, as of today.
    New face alert: from today {what} is {value}.
  change.choice: |
    We switched over today, and {what} is now {value}.
    {value} got the nod as {what}, starting today.
    As of this morning we're going with {value} as {what}, {grounds}.
    With immediate effect, {value} becomes {what}.
  replace: |
    Out with {old}, in with {value}: that's {what} as of today.
    {what} was {old} until this morning and is {value} from here on.
    Where you have {old} down as {what}, read {value}. It changed today.
    With effect from today, {value} supersedes {old} as {what}.
    {lead_in} {what} is {value} starting today, so no longer {old}.
  enquire: |
    Has anybody heard the latest on {what}?
    I've been out of the loop. What's the word on {what}?
    Did anything come of the talks about {what}?
    Wondering where things stand with {what}, if anyone knows.
  answer: |
    Funny you should ask, it switched to {value} this morning.
    Changed just today: {value}.
    It was revised earlier today, and is {value} with immediate effect.
    Hot off the press - as of today it's {value}.
    Yep, there's news. It became {value} a couple of hours ago.
  propose: |
    Just floating this: what if {what} were {value}?
    I should like to put forward {value} as {what}, subject to approval.
    Any appetite for changing {what} to {value}? Nothing's decided.
    My pitch for {what} is {value}. Needs a yea or nay before anything changes.
    Would there be objections to switching {what} to {value}?
  accept: |
    Sold. That's official as of today.
    You have my blessing, and it applies from this moment.
    Yep, let's do that. Consider it changed, starting now.
    The proposal is carried and takes effect today.
    Go on then. I've made the switch just now.
  refuse: |
    That's a no from me. We stay as we are.
    Nice try, but we're not making that change.
    Having considered it, I must decline. The present arrangement stands.
    Gonna pass on that one. No change.
    Afraid not, let's leave well alone.
  announce: |
    Advance warning: {what} switches to {value} from {when}. No change until then.
    It's been decided that from {when}, and not before, {what} will be {value}.
    Locked in but not live yet: {what} becomes {value} starting from {when}.
    Kindly note that {what} will be {value} with effect from {when}; the present arrangement runs in the meantime.
    Coming up: from {when}, {what} is going to be {value}. That's signed off.
  backdate: |
    I ought to have said sooner: {what} has been {value} since {when}.
    Belated news. Since {when}, when it changed, {what} has been {value}.
    Paperwork's only just catching up, but {what} switched to {value} as from {when}.
    For the record, a change to {what} has applied since {when}: it is {value}.
    Turns out nobody was told that {what} became {value} effective from {when}.
  correct: |
    I goofed in my message of {date}. From that day {what} has been {value}, not {wrong}.
    My note of {date} misstated {what}. It should have read {value}, which has applied from that day.
    Egg on my face: on {date} I gave {what} as {wrong}. That was never right; it's been {value} from that day.
    Erratum to what I sent on {date}: {what} was in fact {value} as of that day.
    When I typed {wrong} on {date}, that was a slip. {what} has really been {value} from that very day.
  remind: |
    Nothing new here: {what} remains {value}.
    For anyone who's lost track, {what} continues to be {value}.
    Same as before, {what} is {value}.
    By way of a refresher, {what} stands unaltered: {value}.
    People keep asking, so: {what} is still {value}.
  check: |
    Am I right that {what} is still {value}?
    My notes have {value} as {what}. Still good?
    Sanity check, anyone: {what} remains {value}, yes?
    Is it still the case that {what} is {value}?
  confirm: |
    Yep, same as it was.
    Quite right, nothing has altered.
    Spot on. That still holds.
    Still good.
    That remains the position.
  reminisce: |
    Funny to think {what} was once {value}. That's long gone.
    Found an old slide giving {what} as {value}, which of course it no longer is.
    There was a time when {what} was {value}, but we've moved on since.
    Purely as history: {what} used to be {value}, before it changed.
    Back in the day {what} was {value}. Not anymore.
  mention: |
    Somebody brought up {what} in the lift, but we got to my floor first.
    I swear {what} comes up in every meeting I go to.
    There's a slide about {what} in the deck. I only fixed the font.
    Spent ten minutes explaining to a new starter why {what} matters.
    Everybody and their dog has a view on {what}.
    {what} was on the agenda, but we ran out of time.

  # Other facts
  kickoff: |
    The {description} is under way, and we're calling it {name}.
    Say hello to {name}, which is our name for the {description}.
    For filing purposes, the {description} shall be known as {name}.
    If you see {name} on a calendar invite, that's the {description}.
  rename: |
    {old} goes by {new} from now on. Same project, different label.
    Please note that the project hitherto called {old} has been retitled {new}.
    The naming police have struck: project {old} is now project {new}.
    We've rebadged {old} as {new}; only the name is different.
  introduce.team: |
    For those who haven't met me, I work in {team}.
    By way of introduction, I belong to {team}.
    Waving hello from {team}, which is my team.
    In case you're trying to place me, I'm with {team}.
  introduce.nickname: |
    Just about everyone here calls me {nickname}.
    I answer to {nickname}, by the way.
    If you hear people talk about {nickname}, that's me.
    No need for the full name, I go by {nickname}.
  assign: |
    {what} has landed on {person}'s plate.
    {person} is down to do {what}.
    Responsibility for {what} rests with {person}.
    We've put {person} on {what}.
    {lead_in} {person} is handling {what}.
  assign.namesake: |
    {person} over in {team} is down to do {what}.
    {what} has gone to {person} - the {team} one.
    Responsibility for {what} rests with {person} of {team}.
    We've put {person} ({team}) on {what}.
  state: |
    {lead_in} {what} is {value}.
    Should anyone need {what}, it's {value}.
    I looked up {what} and it is {value}.
    According to the paperwork, {what} is {value}.
    Worth a sticky note: {what} is {value}.
  wonder: |
    Does anybody have {what} to hand?
    I can't for the life of me find {what}. Anyone?
    This form wants {what} and I'm drawing a blank.
    Would anyone happen to know {what}?
  supply: |
    Got it right here: {value}.
    {value}, according to the file.
    You want {value}.
    That would be {value}.
  shrug: |
    Haven't the foggiest, sorry.
    Beats me.
    I'm afraid that never came across my desk.
    Had a look and came up empty.
  plan: |
    {what} is in the diary for {date}.
    They intend to carry out {what} on {date}.
    We're expecting {what} to happen on {date}.
    {lead_in} {what} is slated for {date}.
  outcome: |
    {what} has been and gone. Findings raised: {value}.
    They wrapped up {what}, and the tally of findings came to {value}.
    {what} was duly carried out; the number of findings recorded is {value}.
    We survived {what}, with a findings count of {value}.
  outsource: |
    We've farmed out {what} to {firm}.
    {firm} have been engaged to carry out {what}.
    {what} is being done out of house, by {firm}.
    The contract to do {what} went to {firm}.
  contact: |
    At {firm}, the person we deal with is {person}.
    {person} looks after our account at {firm}.
    Our go-to at {firm} is {person}.
    All correspondence with {firm} goes through their {person}, who is our contact.
  book: |
    {what} is on the calendar for {value}, with {person} in the chair.
    {person} will chair {what} on {value}.
    Invites are out for {what}: {value}, chaired by {person}.
    {what} will be convened on {value}, and {person} is chairing.
  room: |
    We've bagged the {value} for {what}.
    {what} will be held in the {value}.
    Venue for {what}: the {value}.
    Facilities gave us the {value} for {what}.
  join: |
    The {value} site has come on board with {what}.
    Count {value} in: that site is now part of {what}.
    Our site in {value} has been admitted to {what}.
    {what} just picked up the {value} site.
  leave: |
    The {value} site has bowed out of {what}.
    Count {value} out: that site is no longer part of {what}.
    Our site in {value} has formally withdrawn from {what}.
    {what} just lost the {value} site.
  pay: |
    Invoice {number} on {project} has been settled: {value}.
    {value} went out the door to pay invoice {number} for {project}.
    Accounts confirm payment of {value} against invoice {number}, charged to {project}.
    Paid up on invoice {number} for {project}. It came to {value}.
  suggest: |
    Had a brainwave about {project}, and nobody's raised it before: what about {idea}?
    Here's an idea of my own for {project}: {idea}.
    May I be the first to propose {idea} for {project}?
    It just occurred to me that {project} could benefit from {idea}. You heard it here first.
  second: |
    Can't take credit for it, but I'm a fan of {idea} for {project}.
    Whoever came up with {idea} for {project} has my vote.
    I'd like to add my support to the existing suggestion of {idea} for {project}.
    Wish I'd thought of {idea} for {project}. Good shout.
  carry_out: |
    I've just finished {idea} for {project}.
    Rolled up my sleeves and took care of {idea} for {project}. It's done.
    On {project}, the job of {idea} is complete; I did it myself.
    Spent my afternoon {idea} for {project}, and that's now finished.
  reached: |
    We got {what} over the line today.
    {what}: done and dusted as of today.
    I am glad to report that {what} was concluded today.
    Wrapped up {what} this morning. Phew.
  reached.earlier: |
    Forgot to say that we got {what} over the line on {date}.
    For the record, {what} was concluded on {date}.
    Old news, but {what} wrapped up back on {date}.
    Tidying the tracker: {what} was finished on {date}.
  pending: |
    {what} hasn't been done, and it's firmly on the back burner.
    {what} remains outstanding, with no date in prospect.
    We haven't got through {what}, and I wouldn't hold your breath.
    {what} is unfinished and parked indefinitely.

  # Obligations
  priority: |
    If I only get one thing right in the coming months, it has to be {name}, the {description}. That's my priority.
    So you know where my head is: {name} (the {description}) is a top priority of mine.
    I am treating the {description}, {name}, as a personal priority.
    {name}, aka the {description}, goes to the front of my queue.
  request: |
    Would you mind writing up {what} for me by {when}?
    I'd be grateful to have {what} from you by {when}.
    Any chance you can put together {what} by {when}? {cheers}
    One for your list, please: draft {what} and get it to me by {when}.
  request.urgent: |
    DROP EVERYTHING. You must get {what} done by {when}!
    This is NOT optional: see to {what} by {when}!!
    Your immediate attention is required. Complete {what} by {when} WITHOUT FAIL.
    Red alert! I need you to sort out {what} by {when}, no excuses!
  request.move: |
    You've got some breathing room on {what}: by {when} is fine now.
    I can wait a bit longer for {what}. Please get it to me by {when} instead.
    Your deadline for {what} has been extended; it is now wanted by {when}.
    Take some extra time on {what}, I now need it by {when}.
  request.chase: |
    Just a soft prod about {what}, which I'm still hoping to get from you.
    How are you getting on with {what}? Still looking for it by {when}.
    I don't believe I have had {what} from you yet.
    Not to pester, but I'm still counting on you for {what} by {when}.
  request.nag: |
    You STILL haven't done {what}! Get on it!
    How many times do I have to ask?! Do {what} by {when}!
    REPEAT NOTICE: we are still waiting on you for {what}.
    I'm begging you, {what}, by {when}. PLEASE!!
  request.met: |
    {what} came through from you, so we're square. {cheers}
    I acknowledge receipt of {what}, with thanks.
    Got {what} from you, that's all I needed.
    You can cross off {what}, it's safely with me.
  request.withdraw: |
    Stand down on {what}, I don't need it after all.
    Please consider my request for {what} cancelled.
    Never mind about {what}. It's no longer wanted.
    You're off the hook for {what}; we're doing without.
  promise: |
    You'll have {what} from me by {when}.
    Leave {what} with me, I'll get it to you by {when}.
    I undertake to send you {what} by {when}.
    I owe you {what}, and it'll be in your inbox by {when}.
  promise.move: |
    I was too optimistic about {what}. You'll now have it by {when}.
    Running behind on {what}, sorry - I'll get it to you by {when} instead.
    With apologies, I must delay {what}; expect it from me by {when}.
    I need a little longer for {what}. New ETA: by {when}.
  promise.keep: |
    I've just sent you {what}, as I said I would.
    Please find enclosed {what}, which I owed you.
    {what} is finished and in your inbox.
    Good as my word: here's {what}.

  # Chatter
  progress: |
    Chipping away at {topic} for {project}.
    Spent the morning on {project}, mostly {topic}. Nothing to write home about.
    {project} is ticking along. Today was all about {topic}.
    Had a useful natter about {topic} with the folks on {project}.
    Work continues on {project}, with some attention to {topic}.
    Heads down on {project} today. {shop_talk}
  progress.reply: |
    Good stuff.
    Slow and steady.
    Glad somebody's on it.
    Duly noted, with thanks.
    Sweet, keep on truckin'.
  snag: |
    Bit of a wobble on {project} with {topic}. Nothing fatal.
    Lost an hour on {project} thanks to {topic}.
    The shared folder for {project} has locked me out again.
    A minor difficulty has arisen on {project} concerning {topic}.
    Ugh, two copies of the same spreadsheet on {project}, and they don't match.
  snag.reply: |
    Oof. Been there.
    What a faff.
    My sympathies.
    Never a dull moment.
    That usually sorts itself out by the afternoon.
  office: |
    The second-floor microwave smells of fish again.
    Window cleaners are about today, hence the faces outside.
    A blue scarf has been handed in at the front desk.
    The parking lot gate is stuck open, so that's one less thing to swipe.
    Someone has watered the plastic fern.
    The heating appears to have two settings, tundra and sauna.
    {shop_talk}
  social: |
    There's lemon drizzle by the pigeonholes, first come first served.
    A few of us are walking to the taco truck at noon.
    My daughter's team finally won a match at the weekend.
    Our quiz team came second to last, a personal best.
    The new puppy ate my lanyard.
    Ran my first 10k and can no longer do stairs.
  social.reply: |
    Ha, love it.
    That's cheered me right up.
    Best thing I've read all day.
    Oh, marvellous.
    Awesome.

  # Questions
  ask.current: |
    As things stand, what is {what}?
    What should I put down as {what} these days?
    What's {what}, going by the latest word?
    Where has {what} ended up, as of now?
  ask.current.person: |
    As things stand, who is {what}?
    Who's serving as {what} these days?
    Who should I put down as {what} at present?
    Remind me, who is {what} at this point?
  ask.in_force: |
    Leaving aside anything that hasn't kicked in yet, what is {what} today?
    What actually applies today as {what}?
    Going by what's in effect this very day, what is {what}?
    For today's purposes, what is {what}?
  ask.in_force.person: |
    Leaving aside any handover still to come, who is {what} today?
    Who is actually serving as {what} today?
    Going by what's in effect this very day, who is {what}?
    For today's purposes, who is {what}?
  ask.last_two: |
    What is {what} at present, and what was it immediately before?
    Give me {what} as it stands, plus the one it replaced.
    What's {what} these days, and what did it last change from?
    I need the present and the previous value of {what}. What are they?
  ask.last_two.person: |
    Who is {what} at present, and who was it immediately before?
    Who's {what} these days, and who did they take over from?
    Who is serving as {what}, and who was their direct predecessor?
    Who do we have as {what} now, and who had the job just before?
  ask.as_of: |
    Back on {date}, what was {what}?
    What actually applied as {what} on {date}?
    Wind the clock back to {date}: what was {what} then?
    As at {date}, what was {what}?
  ask.as_of.person: |
    Back on {date}, who was {what}?
    Who was actually serving as {what} on {date}?
    Wind the clock back to {date}: who was {what} then?
    As at {date}, who was {what}?
  ask.succession: |
    At different times {what} has been each of these: {options}. In what order, earliest first?
    Sort these by when they applied as {what}, oldest first: {options}.
    Starting with the earliest, in what sequence did {what} go through these: {options}?
    Can you line these up from first to last as {what}: {options}?
  ask.succession.person: |
    Each of these has been {what}: {options}. Who came when, earliest first?
    Who served as {what} first, and who followed? Put these in order: {options}.
    Starting with the earliest, who was {what} in what sequence: {options}?
    From first to last, who held the job of {what}: {options}?
  ask.detail: |
    Can you dig out {what} for me?
    What do we have on record as {what}?
    I'm after {what}. What is it?
    What was given as {what}?
  ask.cite: |
    What is {what}, and which message says so?
    Find me {what} and point me to where it was stated.
    What do we have as {what}? Please give your source.
    I need {what}, along with the message it comes from.
  ask.findings: |
    How many findings came out of {what}?
    What was the tally of findings from {what}?
    How many findings were written up in {what}?
    What number of findings did {what} produce?
  ask.assignee: |
    Who's down to do {what}? First and last name, please.
    What is the full name of the person handling {what}?
    Whose job is {what}? Give their name in full.
    Who, by full name, has been given {what}?
  ask.same_project: |
    Are {name} and {other} one and the same project?
    When people say {name} and {other}, do they mean the same project?
    Is {name} just {other} under another name?
    Do the names {name} and {other} refer to a single project?
  ask.contact: |
    Who do we deal with at the company doing {what}?
    An outside firm has {what}. Who's our person there?
    Who is our go-to at the contractor handling {what}?
    Whom should I ring at the firm engaged for {what}?
  ask.meeting: |
    What day is {what} on the calendar for?
    Which date was picked for {what}?
    What date should I have in my diary for {what}?
    On what date does {what} fall?
  ask.when_where: |
    What date is {what}, and which room is it in?
    I need the date and the room for {what}. What are they?
    Which room do I go to for {what}, and on what date?
    On what date and in what room is {what} being held?
  ask.which_project: |
    {person} chairs the {thing} in the {room}. For which project?
    Which project's {thing} has {person} in the chair and the {room} as its venue?
    The {thing} in the {room}, with {person} chairing: what project is that for?
    Name the project whose {thing} meets in the {room} with {person} as chair.
  ask.members: |
    As things stand, how many sites belong to {what}, and which are they?
    Tell me how many sites {what} has at present, and name them.
    Which sites are currently signed up to {what}, and how many is that?
    After all the comings and goings, how many sites are in {what}? List them.
  ask.not_member: |
    Which of these sites has quit {what}: {options}?
    Which one is no longer in {what}: {options}?
    Out of {options}, which site withdrew from {what}?
    Which site did {what} lose: {options}?
  ask.total: |
    What total have we paid out on invoices for {project}?
    Add up the settled invoices on {project}. What's the total?
    In total, how much has gone on paid invoices for {project}?
    What do the paid invoices for {project} total?
  ask.suggester: |
    Whose idea was {idea} for {project} in the first place?
    Who originally came up with {idea} for {project}?
    Who deserves the credit for thinking of {idea} on {project}?
    On {project}, who was first to float {idea}?
  ask.doer: |
    Who actually did the work of {idea} for {project}?
    On {project}, who ended up {idea}?
    Who saw the job of {idea} through on {project}?
    When it came to {idea} for {project}, who carried it out?
  ask.order: |
    On {project}, in what sequence were these finished, earliest first: {options}?
    Sort these steps of {project} by when they were done, oldest first: {options}.
    From first to last, how did these get completed on {project}: {options}?
    Line these up by completion date for {project}, starting with the earliest: {options}.
  ask.pending: |
    Which of these is still unfinished on {project}: {options}?
    On {project}, one of these never got done: {options}. Which?
    Out of {options}, what remains outstanding for {project}?
    Which of these can't we tick off yet for {project}: {options}?
  unanswerable: |
    Nothing in the mail or chat says.
attributes:
  budget:
    name: budget
    also: [funding envelope, spending ceiling, total allocation]
    changed: |
      As of today {project} has {value} to play with, all told.
      Finance redid the sums this morning, and {project} is now funded to the tune of {value} overall.
      Starting today, the most that {project} may spend in all is {value}.
      The whole kitty for {project} comes to {value} as of this morning.
  headcount:
    name: team size
    also: [staffing level, staff complement, crew size]
    changed: |
      As of today {project} is staffed by {value} in all.
      After this morning's reshuffle, there are {value} working on {project}.
      Counting everybody, {project} has {value} on its roster starting today.
      From today {project} is a crew of {value}.
  lead:
    name: project lead
    also: [day-to-day lead, team captain, project head]
    changed: |
      {value} took the reins of {project} this morning.
      Starting today, {value} heads up {project}.
      The day-to-day running of {project} passes to {value} with immediate effect.
      As of today it's {value} leading {project}.
  sponsor:
    name: executive sponsor
    also: [board-level sponsor, executive champion, senior backer]
    changed: |
      As of today {value} is the executive who champions {project}.
      {value} took over sponsoring {project} at the top table this morning.
      Starting today, {project} has {value} backing it on the executive side.
      Sponsorship of {project} passes to {value} with immediate effect.
  opening:
    name: opening date
    also: [doors-open date, ribbon-cutting date, launch day]
    changed: |
      New plan as of today: {project} opens its doors on {value}.
      We decided this morning that the ribbon gets cut on {project} on {value}.
      It was resolved today that {project} shall now open on {value}.
      As of today, we're looking at {project} opening on {value}, and that's official.
  submission:
    name: ethics submission deadline
    also: [ethics filing date, ethics application cut-off, ethics paperwork due date]
    changed: |
      As of today, {project} has until {value} to file with the ethics committee.
      Changed this morning: the ethics board must have the papers for {project} by {value}.
      We were told today that the ethics application for {project} now falls due on {value}.
      Starting today, the last day for {project} to submit to ethics is {value}.
  enrolment:
    name: enrolment target
    also: [recruitment goal, patient sign-up target, recruitment quota]
    changed: |
      As of today {project} is aiming to sign up {value}.
      We agreed this morning that {project} now sets out to recruit {value} in all.
      Starting today, {project} counts as fully enrolled at {value}.
      With immediate effect, {project} is expected to enrol {value} altogether.
  equipment:
    name: equipment supplier
    also: [equipment vendor, device provider, medical kit provider]
    changed: |
      Starting today, {project} buys its medical gear from {value}.
      {value} took over kitting out {project} this morning.
      With immediate effect, all apparatus for {project} is to be procured from {value}.
      As of today it's {value} that equips {project}.
  waiting:
    name: maximum waiting time
    also: [waiting cap, longest permitted wait, waiting-time ceiling]
    changed: |
      Starting today, patients of {project} must be seen within {value}.
      As of this morning, {value} is the longest {project} can keep a patient waiting.
      With immediate effect, {project} shall leave no patient in the queue beyond {value}.
      New rule for {project} as of today: patients wait {value}, tops.
