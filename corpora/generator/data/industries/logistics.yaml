company: Corvane Freight
domain: corvane.example
currency: $
projects: [parcel locker network, night trunk route, customs automation, electric van fleet, returns hub, rail shuttle,
  pallet tracking scheme, cross-dock expansion, driver app, chilled delivery service, yard booking system, sorter upgrade,
  port drayage contract, cargo bike scheme, bonded warehouse, route optimiser, weekend delivery offer, air freight desk,
  packaging reduction drive, trailer telematics, picking robot rollout, barge link, fuel card switch, hazardous goods store]
changing:
  start:
    kind: date
    name: service start date
    also: [first operating day, service start, operational start]
    changed: |
      {project} now starts operating on {value}[, {reason}|].
  tender:
    kind: date
    name: tender closing date
    also: [bid deadline, tender deadline, bid cut-off]
    changed: |
      Bids for {project} now close on {value}.
  carrier:
    kind: choice
    options: [Haulmark, Roadwyn, Transvia, Cargolane, Freightly, Axleton, Portway, Milestar, Wayfleet, Loadrunner, Truckara, Shipwell]
    name: main carrier
    also: [main haulier, principal carrier, haulage firm]
    changed: |
      As of today {value} does the hauling for {project}[, {reason}|].
  volume:
    kind: number
    span: [150, 990, 10]
    unit: pallets
    name: weekly volume target
    also: [weekly throughput goal, weekly volume goal]
    changed: |
      {project} is now expected to move {value} a week.
  punctuality:
    kind: number
    span: [70, 100, 1]
    unit: "%"
    name: on-time target
    also: [punctuality goal, on-time goal, punctuality target]
    changed: |
      From today {value} of loads on {project} have to arrive on time.
fixed:
  licence: {kind: code, unit: OPL, name: operator licence number, also: [operator licence]}
  account: {kind: code, unit: CUS, name: customs account number, also: [customs account]}
  payload: {kind: number, span: [8, 44, 1], unit: tonnes, name: maximum payload, also: [payload limit]}
  livery: {kind: choice, name: livery colour, also: [livery], options: [teal, maroon, orange, navy, purple, yellow]}
tasks: [driver handbook, rate card, loading diagram, contingency plan, label design, emissions estimate, shift roster,
  claims procedure, depot map, customer notice]
checks: [racking inspection, tachograph audit, security audit, stock count, forklift inspection, spill drill]
milestones: [floor marking, scanner rollout, union consultation, address cleanup, gate installation, uniform order, radio licensing]
meetings: [[driver briefing, dispatcher briefing], [peak workshop, network workshop], [shipper forum, supplier forum]]
ideas: [pre-loading the trailers, photographing the seals, pooling the empties, texting the arrival slots, numbering the bays]
trial: depot pilot
topics: [the manifests, the dwell times, the damaged cartons, the postcode gaps, the dock doors, the proof-of-delivery scans,
  the empty running, the shrink wrap, the tariff codes, the gate queue, the handheld batteries, the mis-sorts]
shop_talk: |
  Motorway is [shut|down to one lane] northbound, so people may be late in.
  Fog at the port this morning. It's lifting now.
  The weighbridge printer has been fixed at last.
  New hi-vis jackets are in, and they actually have pockets.
