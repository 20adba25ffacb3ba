company: Marlowe Build
domain: marlowebuild.example
currency: £
projects: [school extension, riverside flats scheme, footbridge replacement, leisure centre job, station canopy,
  multi-storey car park, town hall restoration, care home build, flood wall, student halls scheme, bus depot,
  museum wing, fire station rebuild, market square repaving, cold store, hotel conversion, stadium stand,
  ring road underpass, courthouse refit, ferry terminal, water tower repair, retail park, theatre roof, science block]
changing:
  handover:
    kind: date
    name: handover date
    also: [handover, completion date, client handover]
    changed: |
      The client now gets the keys to {project} on {value}[, {reason}|].
      We hand {project} over on {value} instead. That's agreed.
  pour:
    kind: date
    name: slab pour date
    also: [slab pour, concrete pour date, pour day]
    changed: |
      We now pour the slab on {project} on {value}.
  steel:
    kind: choice
    options: [Ferrodale, Girderline, Anvilworks, Beamcraft, Forgemont, Ironvale, Rivetson, Spanwell, Trussley, Weldmark,
      Smeltham, Castabar]
    name: steel supplier
    also: [steel fabricator, steelwork firm, steel vendor]
    changed: |
      The steel for {project} comes from {value} as of today[, {reason}|].
  deliveries:
    kind: number
    span: [8, 60, 1]
    unit: lorries
    name: daily delivery limit
    also: [daily delivery cap, daily lorry allowance]
    changed: |
      The council now lets {value} a day into {project}.
  recycling:
    kind: number
    span: [50, 96, 1]
    unit: "%"
    name: waste recycling target
    also: [recycling goal, recycling quota]
    changed: |
      From today {project} has to recycle {value} of its waste.
fixed:
  consent: {kind: code, unit: PLN, name: planning consent number, also: [planning reference]}
  cladding: {kind: choice, name: cladding material, also: [cladding], options: [zinc, terracotta, cedar, limestone, aluminium, slate]}
  piles: {kind: number, span: [9, 40, 1], unit: metres, name: pile depth, also: [piling depth]}
  crane: {kind: number, span: [20, 200, 5], unit: tonnes, name: crane capacity, also: [crane rating]}
tasks: [traffic management plan, lifting plan, drainage layout, method statement, hoarding artwork, lighting design,
  landscaping schedule, neighbour newsletter, bill of quantities, logistics drawing]
checks: [scaffold inspection, asbestos survey, noise assessment, electrical inspection, ecology survey, welfare audit]
milestones: [cabin installation, utility diversion, tree protection, access road, boundary fencing, sample panel, signage order]
meetings: [[client walkround, insurer walkround], [residents briefing, councillors briefing], [cost workshop, risk workshop]]
ideas: [prefabricating the risers, staggering the breaks, reusing the formwork, colour-coding the skips, filming the inductions]
trial: apprentice exchange
topics: [the snag list, the door schedule, the setting-out, the temporary works, the site diary, the as-built drawings,
  the ceiling details, the tool store, the window reveals, the duct clashes, the kerb lines, the paint samples]
shop_talk: |
  [Rain|Wind] forecast for most of the week, so expect muddy boots in the office.
  The plotter is out of [cyan|paper] again.
  New hard hats have arrived and are by the stores.
  The pool van is back, and somebody has even cleaned it.
