company: Tessellate Software
domain: tessellate.example
currency: $
projects: [billing rewrite, search overhaul, mobile app refresh, single sign-on rollout, data warehouse move,
  partner portal, checkout redesign, notification service, admin console rebuild, fraud scoring engine,
  public API revamp, offline mode, usage dashboard, support chatbot, permissions rework, onboarding wizard,
  reporting export tool, logging consolidation, translation pipeline, plugin marketplace, calendar integration,
  recommendation feed, document editor, video upload service]
changing:
  launch:
    kind: date
    name: launch date
    also: [go-live date, release date, ship date, go-live]
    changed: |
      {project} now [ships|goes live|goes out to customers] on {value}[, {reason}|].
      We're releasing {project} on {value} instead. That's decided.
  freeze:
    kind: date
    name: code freeze date
    also: [code freeze, merge cut-off, merge deadline]
    changed: |
      We now freeze the code for {project} on {value}.
      Merges to {project} will stop on {value} instead[, {reason}|].
  hosting:
    kind: choice
    options: [Cloudmere, Stackhaven, Nodewright, Hexagrid, Skyvault, Bytefield, Corelith, Rackwell, Vaporline, Gridlark,
      Hostara, Serverin]
    name: hosting provider
    also: [cloud provider, hosting vendor, cloud host]
    changed: |
      {project} is hosted with {value} as of today[, {reason}|].
      We've moved the servers for {project} over to {value}.
  latency:
    kind: number
    span: [120, 900, 10]
    unit: ms
    name: latency target
    also: [response-time goal, latency goal, response-time target]
    changed: |
      {project} now has to respond within {value}[, {reason}|].
  coverage:
    kind: number
    span: [55, 96, 1]
    unit: "%"
    name: test coverage target
    also: [coverage bar, coverage threshold, coverage goal]
    changed: |
      From today, tests have to cover {value} of the code in {project}.
fixed:
  epic: {kind: code, unit: EPIC, name: tracking ticket, also: [tracker ticket]}
  database: {kind: choice, name: database engine, also: [database], options: [PostgreSQL, MariaDB, SQLite, Cassandra, CockroachDB, MongoDB]}
  language: {kind: choice, name: programming language, also: [implementation language], options: [Kotlin, Rust, Python, TypeScript, Elixir, Scala]}
  rate: {kind: number, span: [150, 990, 10], unit: requests a minute, name: rate limit, also: [request cap]}
tasks: [threat model, migration script, user guide, runbook, icon set, pricing page, capacity forecast, training video,
  rollback plan, API reference, demo environment, customer survey]
checks: [penetration test, accessibility audit, licence audit, privacy assessment, disaster recovery drill, usability study]
milestones: [schema cleanup, staging rebuild, dependency upgrade, alerting setup, backlog triage, trademark search, analytics tagging]
meetings: [[design review, architecture review], [sales briefing, support briefing], [roadmap workshop, estimation workshop]]
ideas: [caching the build, adding canary deploys, batching the writes, rotating the reviewers, recording the demos,
  deleting the old feature flags]
trial: beta programme
topics: [the flaky tests, the error messages, the retry logic, the pull request queue, the config files, the wireframes,
  the sample data, the slow queries, the empty states, the changelog, the log noise, the edge cases, the lint warnings,
  the timezone handling, the local dev setup, the pagination]
shop_talk: |
  CI is [slow|crawling|backed up] again this [morning|afternoon]. It does get there in the end.
  The VPN dropped for a few minutes and seems to be back.
  [Good|Interesting] write-up going round on how other shops handle on-call. Worth a skim.
  The package mirror had a wobble. A retry fixes it.
  Spent an hour on a bug that turned out to be a trailing space. [Love this job.|Send biscuits.]
  New editor update has moved every shortcut I know.
