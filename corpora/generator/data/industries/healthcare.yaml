company: Larchfield Health
domain: larchfield.example
currency: €
projects: [pharmacy automation, maternity ward refit, telehealth service, patient portal, sepsis alert scheme,
  theatre scheduling overhaul, discharge lounge, mobile screening unit, records digitisation, stroke pathway,
  home dialysis service, falls prevention drive, imaging upgrade, pathology merger, nurse rostering system,
  diabetes outreach, triage redesign, blood tracking system, sleep clinic, rehab gym, interpreter service,
  bedside meal ordering, vaccine cold chain, pain clinic expansion]
changing:
  opening:
    kind: date
    name: opening date
    also: [opening day, first patient date, opening]
    changed: |
      {project} now opens to patients on {value}[, {reason}|].
  submission:
    kind: date
    name: ethics submission deadline
    also: [ethics deadline, ethics paperwork deadline]
    changed: |
      The ethics committee now wants the papers for {project} by {value}.
  equipment:
    kind: choice
    options: [Medivane, Curalux, Vitalink, Sanaris, Pulsewell, Clinora, Theramed, Biovesta, Healix, Orthane, Remedia, Salvion]
    name: equipment supplier
    also: [equipment vendor, kit supplier, device supplier]
    changed: |
      As of today {project} gets its equipment from {value}[, {reason}|].
  enrolment:
    kind: number
    span: [120, 980, 10]
    unit: patients
    name: enrolment target
    also: [recruitment goal, sign-up target, enrolment goal]
    changed: |
      {project} is now aiming to enrol {value}.
  waiting:
    kind: number
    span: [10, 60, 1]
    unit: days
    name: maximum waiting time
    also: [longest allowed wait, waiting-time cap, wait limit]
    changed: |
      From today nobody may wait more than {value} to be seen under {project}.
fixed:
  protocol: {kind: code, unit: PRT, name: protocol number, also: [protocol reference]}
  grant: {kind: code, unit: GR, name: grant number, also: [grant reference]}
  department: {kind: choice, name: host department, also: [home department], options: [Cardiology, Neurology, Oncology, Geriatrics, Radiology, Paediatrics]}
  slot: {kind: number, span: [15, 95, 5], unit: minutes, name: appointment length, also: [appointment duration]}
tasks: [patient leaflet, consent form, hazard log, training curriculum, referral template, cleaning schedule,
  equality statement, data sharing agreement, wayfinding plan, escalation chart]
checks: [hygiene audit, medicines audit, privacy assessment, evacuation drill, safeguarding inspection, case note audit]
milestones: [staff consultation, baseline survey, furniture order, network cabling, literature search, uniform fitting, poster campaign]
meetings: [[nursing briefing, consultant briefing], [safety panel, quality panel], [patient forum, carer forum]]
ideas: [texting the reminders, colour-coding the trolleys, holding a morning huddle, pre-packing the kits, pairing the new starters]
trial: partner clinic scheme
topics: [the handover sheets, the coding queries, the stock lists, the clinic letters, the feedback cards, the shift patterns,
  the label printers, the process map, the porter requests, the storage space, the translations, the induction pack]
shop_talk: |
  The lift by the main entrance is out again. Stairs it is.
  Flu jabs are on in the foyer [today|all week], no booking needed.
  The bleep system was patchy earlier and has recovered.
  A patient's family has left a very large cake in the staff room.
