# The default phrasebook. docs/generator.md says what each entry must mean.
fragments:
  reason: |
    after [this morning's|today's|a long] [call|discussion|conversation]
    following the steering meeting
    now that we've seen the revised plan
    at the client's request
    to line up with the rest of the portfolio
    after a fair bit of back and forth
    on the back of the quarterly replan
    for reasons I'll explain in person
  news: |
    [Heads up|Quick update|FYI|For the record|Update|So you all know|News|One change|Just out of the meeting]:
  final: |
    That's [final|agreed|signed off|settled|confirmed].
    [Everyone|The steering group|Management] has signed off.
    I've updated the [plan|tracker|wiki].
    Sorry for the churn.
    No action needed.
  artefact: |
    [status report|steering pack|project page|tracker|weekly summary|slide deck|plan on a page|dashboard]
  verdict: |
    [Getting there.|Slow but steady.|Nearly through it.|Less painful than I feared.|More tangled than it looks.]
    [It's oddly satisfying.|Not glamorous, but it needed doing.|I've seen worse.|My eyes have gone square.]

lines:
  project.described: the {description}
  project.implied: |
    this project
    [this one|this project|our project]
  what: |
    the {thing} for {project}
    the {thing} [for|on] {project}
    the {label} {thing}
  what.implied: |
    the {thing}
  date: |
    {day} {month}
    {month} {day}
    {mon} {day}
    {day} {mon}
    {month} {ordinal}
    {ordinal} {month}
    {weekday} {day} {month}
  date.asked: |
    {day} {month} {year}
    {month} {day}, {year}
  when.tomorrow: tomorrow
  when.yesterday: yesterday
  when.this_week: |
    {weekday} [this|of this] week
  when.next_week: |
    {weekday} [next|of next] week
  when.last_week: |
    {weekday} [last|of last] week

  mail.subject: |
    {label} [update|notes|catch-up|status|weekly|check-in]
    {label}: [where we are|a quick one|latest|for information|odds and ends|following up]
    [Notes from|After] the {label} [call|sync|stand-up]
  mail.subject.thing: |
    {label} {thing}
    {label}: {thing}
    {thing} ({label})
  mail.subject.chore: |
    [URGENT|ACTION REQUIRED|Immediate action needed|TIME-SENSITIVE]: {thing}
  mail.subject.general: |
    [A quick note|For information|Small thing|Housekeeping|FYI|Bits and pieces|In case it's useful|Worth knowing]
  mail.greeting: |
    [Hi|Hi|Hello|Hey|Dear] {person},
    {person},
  mail.greeting.group: |
    [Hi all|Hi everyone|Hello all|Team|All|Folks|Hi team|Colleagues],
  mail.opener: |
    Hope [your week is going well|all is well|you're not too swamped].
    [A short one from me.|I'll keep this brief.|Writing this between meetings.]
    Putting this in writing so it doesn't get lost.
    Apologies if you've heard this already.
    Sorry for one more email.
  mail.padding: |
    [Separately|On another note|Meanwhile|Unrelated], I'm [still working through|making progress on|about halfway through] {topic}. [Nothing worrying so far.|More when I have it.|It's slow going.]
    Happy to talk it through if anything is unclear.
    I'm [out|in workshops|travelling] for part of tomorrow, so replies may be slow.
    Thanks to everyone who [helped with|pitched in on|sent comments on] {topic}. It made a real difference.
    [Nothing else|Not much else] to report. We're mostly occupied with {topic}.
    My notes on {topic} are in the usual folder, for anyone who's curious.
  mail.signature: |
    [Thanks|Best|Cheers|Regards|Many thanks], // {first}
    {first}
    [Best regards|Kind regards|Thanks], // {name} // {team}, {company}
    -- // {name} | {team} | {company}
    {first} // Sent from my phone
  mail.quote: |
    On {date} at {time}, {name} wrote:
    On {date}, {name} wrote:
  mail.forward: |
    Found this while clearing out my inbox. It's [old and has been overtaken|out of date now], but you may like it for the history.
    Forwarding an old one for the file. [Things have moved since.|Don't go by it.]
    For the audit trail only: this is what we were saying back then.
  mail.late_reply: |
    Only just found this in my [drafts pile|unread folder], sorry. I know it's been overtaken since.
    Very late reply, [working through my backlog|back from leave]. I gather this is old news by now.
    Closing off this old thread, as things have moved on.

  chat.aside: |
    [Anyway, back|Right, back|Now back] to {topic}.
    [Heading into|About to go into|Stuck in] [a call|a workshop|interviews], so I may be slow to reply.
    [Also|Unrelated|Separately], I'm [nearly done with|making headway on|still buried in] {topic}.
    [Ping me|Shout|Grab me] if [you want the background|that's unclear|you have questions].
    [Typing this on the train.|Excuse the brevity.|Need more coffee.|What a week.]

  set: |
    {what} [has been set|is agreed|has been confirmed]: {value}.
    To get us started, {what} is {value}. {final}
    We've settled {what}. It's {value}.
    {news} {what} is {value}.
    First decision made: {what} is {value}.
  change: |
    {news} {what} is now {value}[, {reason}|].
    {what} has changed[, {reason}|]. It's {value} from today.
    We [revisited|reopened|went over] {what} today and [landed on|settled on|went with] {value}. {final}
    Scratch what you had for {what}. [It's|Make it|We're going with] {value}.
    Decision on {what}: {value}, effective [immediately|today]. {final}
    As of [today|this morning], {what} is {value}.
    Well, today's meeting changed {what} after all. {value} it is.
    Another turn of the wheel on {what}, I'm afraid: {value}. {final}
    {value}. That's {what} from today, {reason}.
  change.up: |
    {what} has [gone up|been raised|been bumped] to {value}[, {reason}|].
    We [pushed|took] {what} up to {value} today. {final}
  change.down: |
    {what} has [been cut|been trimmed|come down] to {value}[, {reason}|].
    They've [lowered|pared back] {what} to {value}. {final}
  change.later: |
    {what} has [slipped|been pushed back|moved out] to {value}[, {reason}|].
    We need longer, so {what} goes back to {value}. {final}
  change.earlier: |
    {what} has been [pulled in|brought forward] to {value}[, {reason}|].
    Believe it or not, {what} just moved earlier: {value}.
  change.person: |
    {value} [steps in|takes over] as {what} today[, {reason}|].
    Please welcome {value} as {what}, starting today.
  change.choice: |
    We've [switched|swapped] {what} to {value}[, {reason}|].
    {value} [takes over|comes in] as {what} from today. {final}
  replace: |
    {what} changes today from {old} to {value}[, {reason}|].
    {what} is no longer {old}. It's {value} as of today.
    {news} {value} replaces {old} as {what}.
  enquire: |
    Where did we [land|end up] on {what}?
    Any [news|word] on {what}? I heard it was being looked at again.
    Did anything come out of today's meeting about {what}?
    Is {what} changing or not?
  answer: |
    It changed [this morning|today]. [It's|It's now] {value}.
    {value}, as of about an hour ago.
    Just decided: {value}. {final}
    We went with {value} in the end, starting today.
  propose: |
    [Could we|Can we|Should we] change {what} to {value}?
    I'd like to propose {value} as {what}. Any objections?
    What if {what} were {value} instead?
    Suggestion: we make {what} {value}. Thoughts?
    There's a case for {value} as {what}. Do we want to do that?
  accept: |
    [Yes|Agreed|Fine by me], let's do that. [Effective today.|It stands from today.|Consider it changed.]
    Approved. I've just made the change.
    Go on then. That's official as of now.
    Checked with the others and it's a yes. Done.
  refuse: |
    [No|Sorry, no|Afraid not]. [We're leaving it as it is.|It stays as it is.|That was turned down.]
    I took that to the steering group and they said no.
    Tempting, but we're not doing that.
    We looked at it and decided against. No change.
  announce: |
    Advance notice: [from|starting] {when}, {what} will be {value}. Nothing changes until then.
    {what} [becomes|switches to|changes to] {value} with effect from {when}. {final}
    It's agreed that {what} will be {value}, but only from {when}.
    {news} {value} will be {what} starting {when}, and not before.
  backdate: |
    I should have said sooner: {what} has been {value} since {when}.
    Late notice, sorry. {what} changed to {value} with effect from {when}.
    Catching up on admin. Since {when}, {what} has [actually|in fact] been {value}.
    Turns out {what} became {value} as of {when}, and nobody told us.
  correct: |
    Correction to my message of {date}: {what} changed to {value} that day, not {wrong}. My mistake.
    I got {what} wrong on {date}. I wrote {wrong}, but it has been {value} since that day.
    Apologies, I misread my notes on {date}. What was agreed that day for {what} is {value}.
  remind: |
    [Reminder|For anyone who missed it|For planning purposes|Since people keep asking]: {what} is [currently |]{value}.
    The current position is that {what} is {value}.
    I've put {what} in the {artefact} as {value}, which is the latest.
    Nothing new on {what} today. [Still|It remains] {value}.
    Told the client today that {what} is {value}.
    Right now {what} is {value}, and I'm planning around that.
    As things stand, {what} is {value}.
  check: |
    Is {what} still {value}?
    Just checking, {what} is currently {value}, right?
    I have {value} down as {what}. Is that current?
  confirm: |
    [Yes|Yep|Correct|That's right][.|, no change.|, as of now.]
    It is.
  reminisce: |
    Back when {what} was {value}, we had a very different plan.
    An old copy of the {artefact} still gives {what} as {value}. That's out of date.
    Someone quoted {value} at me as {what} today. I told them that's long gone.
    Remember when {what} was {value}? Feels like years ago.
    Ignore the printout by the kitchen that has {value} as {what}. It's from ages ago.
    For the retrospective: at one stage {what} was {value}, though not any more.
    My early estimates assumed {what} was {value}, which it no longer is.
  mention: |
    I keep getting asked what {what} currently is. I just point people at the {artefact}.
    The {artefact} now has a section on {what} and how it has changed.
    {what} is on the agenda for the next catch-up, [for information only|just as a standing item].
    [Had a good chat|Long conversation] about {what} over lunch. Nothing decided.
    For what it's worth, I think we spend too much time discussing {what}.
    I'm writing up the history of {what} for the {artefact}. It's quite a saga.
    Whatever {what} is at the moment, it doesn't affect my work on {topic}.
    The auditors like to see the date of each change to {what}, so I'm keeping a log.
    A new starter asked me what {what} is now and what it used to be. I sent them to the {artefact}.
    Nobody outside the team seems to know {what} at the moment, which says something about our comms.
    The template wants {what} as of each month end. Who designs these things?
    Moved the current status of {what} to the top of the {artefact}, as it's what everyone looks for.

  kickoff: |
    We're starting the {description} today. Its [codename|project name] is {name}.
    Say hello to {name}, which is what we're calling the {description}.
    The {description} has been approved and will go by {name}.
    New project: {name}. In plain words, it's the {description}.
  rename: |
    {old} is being renamed. From tomorrow it's {new}. Same project, same work.
    {news} {old} is now called {new}[, since the old name clashed with something else|].
    We have to drop the name {old}. The project carries on as {new}.
    If you see {new} in the tracker, that's {old} under its new name.
  introduce.team: |
    Since there are two of us with my first name: I'm the one in {team}.
    Hello to those I haven't met. I work in {team}, and I'll be helping on a few projects this year.
    I keep getting my namesake's messages. For the record, I'm in {team}.
  introduce.nickname: |
    By the way, everyone calls me {nickname}, so feel free.
    The directory insists on my full name, but I go by {nickname}.
    If you hear people mention {nickname}, that's me.
  assign: |
    {person} [is doing|has picked up|has agreed to take on] {what}.
    {what} is with {person}, who volunteered.
    Spoke to {person}, who will [handle|look after] {what}.
  assign.namesake: |
    {person} [from|in] {team} [is doing|has picked up|has agreed to take on] {what}.
    {what} goes to {person} (the {team} one).
    I asked {person} over in {team} to [handle|look after] {what}, and got a yes.

  state: |
    [For reference|For your records|In case anyone needs it|Noting it here], {what} is {value}.
    {what} has been confirmed as {value}.
    Finally got an answer on {what}: {value}.
    The paperwork came back, and it gives {what} as {value}.
  wonder: |
    Does anyone [know|happen to have] {what}? [No rush.|Just curious.|]
    I can't find {what} written down anywhere.
    The form has a box for {what} and I'm drawing a blank.
  supply: |
    [It's|That would be] {value}.
    {value}. I had to dig for it.
    Just looked it up: {value}.
  shrug: |
    [No idea|Not a clue|I don't know], sorry.
    I've never seen it written down either.
    Not something I have, I'm afraid.
  plan: |
    {what} is [planned|pencilled in|scheduled] for {date}.
    We're aiming to have {what} on {date}. I'm curious what it will find.
    If all goes to plan, {what} happens on {date}.
  outcome: |
    {what} is done, and it raised {value} findings.
    Report's in from {what}: {value} findings in total.
    We came out of {what} with {value} things to fix. [Could be worse.|None of them scary.]
  contact: |
    Our contact at {firm} is {person}.
    Met {person} today, who looks after our account at {firm}.
    Anything for {firm} goes through {person}, our account manager there.
  outsource: |
    We've [hired|engaged|signed] {firm} to do {what}.
    {what} is going to an outside firm, {firm}.
    {firm} won the work on {what}.
  book: |
    {what} is [booked|set|fixed] for {value}, with {person} chairing.
    {person} will chair {what} on {value}.
    Invites are out for {what}: {value}, chaired by {person}.
  room: |
    Got a room for {what}: the {value}.
    {what} will be in the {value}.
    Facilities have given us the {value} for {what}.
  join: |
    {value} has [joined|signed up for] {what}.
    One more site for {what}: {value} is in.
    The {value} site said yes to {what}.
  leave: |
    {value} has [pulled out of|withdrawn from] {what}.
    Sadly we've lost {value} from {what}. They don't have the time.
  pay: |
    Paid invoice {number} for {project} today: {value}.
    Invoice {number} ({value}) has been paid and charged to {project}.
    {value} went out this morning to settle invoice {number} for {project}.
  suggest: |
    Here's a thought nobody has raised yet for {project}: what about {idea}?
    I had an idea on the train. {project} might benefit from {idea}.
    New idea from me for {project}: {idea}.
  second: |
    I like the earlier suggestion of {idea} on {project}. Not mine, and I can't take it on, but it has my vote.
    Whoever thought of {idea} for {project} was on to something.
  carry_out: |
    I've put the idea of {idea} into practice on {project}. All done.
    Took the suggestion of {idea} for {project} and did it myself this morning.
  reached: |
    {what} was [finished|completed|wrapped up] today.
    We [finished|closed out] {what} this morning. [Thanks, all.|Good to have it behind us.]
  reached.earlier: |
    Forgot to mention that {what} was [finished|completed] on {date}.
    For the log: we [wrapped up|completed] {what} back on {date}.
  pending: |
    {what} is still not done, and is on hold for now.
    We haven't got to {what} yet. It's parked until further notice.

  priority: |
    [Deliver|Land|Finish] {name}, the {description}
  request: |
    When you have a moment, could you [write|put together|send me] {what}? By {when} would be fine.
    No great rush, but I'll need {what} from you by {when}.
    Would you mind drafting {what}? I'd like to have it by {when}.
  request.urgent: |
    URGENT: you must complete {what} by {when}. This is mandatory!
    Action required immediately! Please submit {what} no later than {when}.
    Top priority, please: I need you to finish {what} by {when} or it gets escalated.
  request.move: |
    You have a bit longer for {what}: {when} is fine.
    Change of plan on {what}. I now need it from you by {when}.
  request.chase: |
    Just a gentle nudge on {what}. Still hoping to have it from you by {when}.
    Keeping {what} on your radar. The date I gave you stands.
  request.nag: |
    SECOND REMINDER: {what} is still outstanding. Please do it ASAP!
    You still haven't completed {what}. The deadline is {when}!
  request.met: |
    Got {what} from you, thanks. Nothing more needed.
    Thanks for doing {what}. That's all sorted now.
  request.withdraw: |
    Please forget about {what}. We don't need it after all.
    You're off the hook for {what}, it's been cancelled.
  promise: |
    I'll send you {what} by {when}, as you asked.
    You'll have {what} from me by {when}.
  promise.move: |
    I'm running behind on {what}. You'll have it by {when} instead.
  promise.keep: |
    As promised, {what} is finished and in your folder.
    I've just sent you {what}. That's everything I owed you on it.

  progress: |
    [Spent the morning|Spent most of yesterday|Another day] on {topic} for {project}. {verdict}
    {project} is [ticking along|fairly quiet|busy] this week. I'm mostly on {topic}.
    Tidied up the {artefact} for {project}. [Only formatting.|Same content, fewer colours.]
    [Good|Useful|Short] stand-up on {project} today, mainly about {topic}.
    Paired with someone on {topic} for {project} [this morning|for an hour]. {verdict}
    Went down a rabbit hole with {topic} on {project}. {verdict}
    Today's chore on {project} was {topic}. {verdict}
    [Reread|Skimmed] the old notes on {project}. Funny how much time went on {topic}.
    The [demo|show and tell|walkthrough] for {project} went [fine|well|better than expected]. People mostly asked about {topic}.
    Cleared a few small tickets on {project}, mostly to do with {topic}.
    No blockers from me on {project}. [Plodding on with|Still chipping away at|Back on] {topic}.
    Credit where it's due: whoever sorted out {topic} on {project} saved me an afternoon.
    Drew a diagram of how {project} fits together and put it next to the {artefact}.
    If {project} has taught me anything, it's never to underestimate {topic}.
    Left some comments on {topic} for {project}. [Nothing major.|Mostly nitpicks.]
    Walked a new colleague through {project} today. They had good questions about {topic}.
  progress.reply: |
    [Nice|Great|Good stuff|Lovely], thanks.
    [Thanks for the update|Good to hear|Appreciated].
    Shout if you want a second pair of eyes.
    [Same here, more or less.|Rather you than me.|Ha, I know the feeling.|Music to my ears.]
    [That matches what I've seen.|Sounds about right.|Makes sense.|Noted!]
    I was wondering about that, so thanks for saying.
  snag: |
    Has anyone else had trouble with {topic} on {project}?
    Bit stuck on {topic} for {project}. [Probably me.|It made sense yesterday.]
    Something looks off with {topic} on {project}, but I can't put my finger on it.
  snag.reply: |
    I hit that too. There's a note about it on the wiki.
    Known quirk. It looks worse than it is.
    You're probably on [an old copy|last week's version]. That caught me out too.
    Had the same [yesterday|last month], and starting from scratch cured it.
    Not just you. It's harmless, as far as anyone can tell.
    It sorted itself out for me, annoyingly.
  office: |
    The [coffee machine|printer|dishwasher] on our floor is [broken again|working again|making that noise again].
    There [is cake|are pastries|is leftover pizza] in the kitchen.
    Someone left [an umbrella|a charger|a blue scarf] at reception.
    Working from home [today|this afternoon], reachable as usual.
    Trains are a mess, so I'll be in a bit late.
  social: |
    Anyone [up for|fancy] [lunch|a coffee|a walk] [later|in a bit]?
    Thinking of trying the new [noodle|taco|falafel] place. Any takers?
  social.reply: |
    [Count me in|Yes please|Go on then].
    Can't today, [sorry|back-to-back meetings|next time].

  ask.current: |
    What is {what} now?
    What is {what} at the moment?
    What is currently {what}?
    As things stand, what is {what}?
  ask.current.person: |
    Who is {what} [now|at the moment]?
    Who is currently {what}?
  ask.in_force: |
    Leaving aside changes that have not taken effect yet, what is {what} today?
  ask.in_force.person: |
    Leaving aside changes that have not taken effect yet, who is {what} today?
  ask.last_two: |
    What is {what} now, and what was it just before the latest change?
  ask.last_two.person: |
    Who is {what} now, and who was it just before?
  ask.as_of: |
    What was {what} [on|as of] {date}?
    Going by everything known now, what was {what} on {date}?
  ask.as_of.person: |
    Who was {what} [on|as of] {date}?
    Going by everything known now, who was {what} on {date}?
  ask.assignee: |
    Who [is doing|took on|is responsible for] {what}? Give the full name.
  ask.detail: |
    What is {what}?
    [Tell me|Remind me of|I need] {what}.
  ask.cite: |
    What is {what}? Cite the message that says so.
  ask.findings: |
    How many findings did {what} raise?
    How many findings came out of {what}?
  ask.contact: |
    Who is our contact at the firm that is doing {what}?
    An outside firm was given {what}. Who is our contact there?
  ask.meeting: |
    [On what date|For what date] was {what} scheduled?
  ask.when_where: |
    For what date was {what} scheduled, and in which room?
  ask.members: |
    How many sites are in {what} now, and which are they?
  ask.same_project: |
    Are {name} and {other} the same project?
    Do the names {name} and {other} refer to one and the same project?
  ask.which_project: |
    Which project's {thing} was set to be chaired by {person} in the {room}?
  ask.not_member: |
    Which one of these sites is no longer in {what}: {options}? Name only that site.
  ask.total: |
    What is the total of the invoices paid for {project}?
    How much has been paid in total on invoices for {project}?
  ask.suggester: |
    Who first suggested {idea} on {project}?
  ask.doer: |
    Who put the idea of {idea} into practice on {project}?
  ask.order: |
    Put these in the order in which they were completed on {project}, earliest first: {options}.
  ask.succession: |
    Each of these has been {what} at some point: {options}. Put them in order, earliest first.
  ask.succession.person: |
    Each of these people has been {what}: {options}. Put them in order, earliest first.
  ask.pending: |
    Which one of these has not been completed on {project}: {options}? Name only that one.
  unanswerable: The messages do not say.
