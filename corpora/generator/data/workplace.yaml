# What every simulated workplace shares. No name may appear in two lists, or be part of another name.
first_names: [Amara, Bruno, Carmen, Darius, Esther, Farid, Greta, Hiro, Ingrid, Jamal, Keiko, Lars, Meera, Nuno, Odile,
  Pavel, Quentin, Rania, Soren, Tamsin, Umar, Vera, Wanjiru, Xavier, Yara, Zoltan, Anouk, Bilal, Cormac, Dalia, Emeka,
  Freya, Goran, Hana, Idris, Juno, Kofi, Leila, Mateo, Noor, Oskar, Paloma, Ravi, Signe, Tariq, Ulla, Vikram, Willa,
  Yusuf, Zainab]
shared_first_names: [Chris, Maria, David, Sara, Omar, Nina, Paul, Julia, Ivan, Laura, Simon, Anna]
nicknames: {Rebecca: Bex, Margaret: Peggy, Theodore: Teddy, Francisco: Paco, Katarzyna: Kasia, Giuseppe: Beppe,
  Elizabeth: Libby, Oluwaseun: Shay, Henrietta: Hattie, Bartholomew: Baz, Guadalupe: Lupe, Aleksandr: Sasha,
  Wilhelmina: Mina, Ignacio: Nacho, Charlotte: Lottie, Montgomery: Monty, Siddharth: Sid, Philippa: Pip,
  Konstantin: Kostya, Dorothy: Dot, Archibald: Archie, Josephine: Posy}
surnames: [Abara, Achterberg, Adeyemi, Almeida, Andersson, Bajwa, Balogun, Barzani, Beaumont, Bianchi, Brandt, Calloway,
  Castellanos, Chaudhry, Cisse, Dahlberg, Delacroix, Demir, Dimitrov, Donnelly, Dubois, Eklund, Engstrom, Espinoza,
  Farouk, Fennimore, Ferreira, Fujimoto, Gallagher, Ghosh, Grimaldi, Gunawan, Haddad, Halvorsen, Hashemi, Holloway,
  Horvath, Ibarra, Ishikawa, Iyer, Jablonski, Janssen, Joshi, Kamau, Karlsen, Kaplan, Kovacs, Kowalczyk, Lachance,
  Lindqvist, Lombardi, Lungu, Macready, Mahlangu, Marchetti, Mbeki, Mendes, Moreau, Nakamura, Navarro, Nguyen, Novak,
  Nwosu, Obuya, Okafor, Olsen, Ortega, Pappas, Pellerin, Petrov, Quiroga, Rahman, Rasmussen, Reyes, Rossi, Saarinen,
  Salazar, Schreiber, Sethi, Sokolov, Sutherland, Takeda, Tembo, Thackeray, Toivonen, Ueda, Underhill, Valdez,
  Varga, Verhoeven, Wachowski, Whitlock, Winslow, Yamada, Yilmaz, Zamora, Zeller, Zielinski]
outside_first_names: [Alistair, Bernadette, Clive, Denise, Edgar, Fiona, Gordon, Hilary, Irene, Jerome, Kirsten, Lionel,
  Maureen, Neville, Orla, Preston, Rhoda, Stuart, Trudy, Vernon]
outside_surnames: [Ainsworth, Birtles, Cardew, Dunmore, Ellery, Fothergill, Garside, Hepworth, Inchbald, Jellicoe,
  Kershaw, Loxley, Mottram, Nuttall, Ormerod, Pickering, Rudge, Stansfield, Tolhurst, Wetherall]
teams: [Finance, Legal, Procurement, Operations, Communications, Planning, Compliance, Analytics]
codenames: [Heron, Juniper, Basalt, Marlin, Saffron, Tundra, Osprey, Cobalt, Lantern, Meridian, Nimbus, Orchard, Pelican,
  Quartz, Redwood, Sextant, Thistle, Umber, Vesper, Walnut, Yarrow, Zephyr, Albatross, Bramble, Cinder, Dynamo, Ember,
  Fjord, Garnet, Halyard, Ibis, Jackdaw, Kestrel, Lagoon, Magpie, Nutmeg, Obsidian, Puffin, Rowan, Sequoia, Tamarind,
  Viaduct, Wombat, Acorn, Bobcat, Caravel, Dolomite, Egret, Foxglove, Glacier, Hawthorn, Isthmus, Jasper, Kelp, Larch,
  Monsoon, Narwhal, Otter, Parsnip, Rhubarb]
codename_prefixes: [Amber, Azure, Black, Blue, Bold, Brave, Bright, Bronze, Calm, Clear, Copper, Coral, Crimson, Deep,
  Eager, Early, Far, Gentle, Golden, Grand, Green, Grey, High, Indigo, Iron, Ivory, Jade, Keen, Little, Lone, Lucky,
  Lunar, Merry, Noble, North, Olive, Polar, Proud, Quiet, Rapid, Red, Royal, Scarlet, Silver, Solar, South, Swift, Wild]
firm_stems: [Aldergate, Ashcombe, Bellhaven, Blackmoor, Brightwell, Carraway, Castlemere, Coldharbour, Cranleigh,
  Dovecote, Dunlin, Eastwick, Elmstead, Fairholme, Fernhill, Foxley, Galloway, Glenrock, Greystoke, Hartsfield,
  Hazelmere, Highgarth, Inglewood, Ironside, Kingsmead, Kirkbride, Lakemont, Langdale, Linwood, Maplecroft, Marchmont,
  Millbrook, Netherby, Northcott, Oakhurst, Overton, Pemberley, Penhallow, Queensbury, Ravenscar, Redfern, Rosedale,
  Saltmarsh, Silverdale, Stonebridge, Thornbury, Tidewater, Trelawney, Upland, Valemount, Wainwright, Westerly,
  Whitestone, Windrush, Woodbine, Wychwood, Yardley, Yewtree, Larkspur, Holloware]
firm_suffixes: [Partners, Associates, Consulting, Services, Group, Advisory]
towns: [Aarhus, Antwerp, Austin, Basel, Belfast, Bergen, Bilbao, Bologna, Boston, Bremen, Brisbane, Bristol, Calgary,
  Cardiff, Cork, Dallas, Denver, Dresden, Dundee, Durban, Gdansk, Geneva, Ghent, Glasgow, Graz, Halifax, Hamburg,
  Krakow, Leeds, Leipzig, Lille, Lisbon, Lyon, Malmo, Memphis, Milan, Montreal, Nairobi, Nantes, Osaka, Oslo, Ottawa,
  Perth, Porto, Prague, Riga, Rotterdam, Seattle, Seville, Tallinn, Tampere, Toronto, Tucson, Turin, Utrecht, Valencia,
  Vienna, Vilnius, Warsaw, Zagreb]
rooms: [Atrium, Boathouse, Conservatory, Foundry, Gallery, Greenhouse, Library, Loft, Observatory, Pavilion, Studio]
channels: [delivery, programme-office, leads, planning, portfolio, updates]
deliverables: [one-page summary, board slide, staffing note, benefits estimate, options paper, stakeholder map,
  lessons-learned note, decision memo]
chores: [expense attestation, parking permit renewal, desk booking survey, password policy acknowledgement,
  fire safety refresher, timesheet confirmation, laptop asset check, travel profile update, canteen survey,
  badge photo upload, gift register declaration, emergency contact form, screen-use self-assessment,
  summer party RSVP, locker declaration, phone bill sign-off]

changing:
  budget:
    kind: money
    span: [60000, 900000, 5000]
    name: budget
    also: [funding, spending limit, approved spend, funding envelope]
    changed: |
      {project} [now has|has been given] {value} to spend in total[, {reason}|].
      Finance has [re-cut|reset] the money for {project}: {value} all in.
      We can spend {value} on {project} from here on, and that's the whole pot.
  lead:
    kind: person
    name: project lead
    also: [lead, overall lead, project head]
    changed: |
      {value} [is taking over|has taken over] the running of {project}, as of today.
      {project} has been handed to {value}, who leads it from today.
      From today {value} is in charge of {project}[, {reason}|].
  sponsor:
    kind: person
    name: executive sponsor
    also: [sponsor, exec sponsor, senior backer]
    changed: |
      {value} [is sponsoring|sponsors] {project} at exec level from today.
      Upstairs, it's now {value} who sponsors {project}.
  headcount:
    kind: number
    span: [4, 40, 1]
    unit: people
    name: team size
    also: [headcount, staffing level, team strength]
    changed: |
      {project} is now staffed with {value} in all[, {reason}|].
      After the reshuffle there are {value} working on {project}.

fixed:
  cost_centre: {kind: code, unit: CC, name: cost centre, also: [cost centre code]}
  purchase_order: {kind: code, unit: PO, name: purchase order number, also: [PO number]}
  contract: {kind: code, unit: CTR, name: contract reference, also: [contract number]}
  insurance: {kind: code, unit: POL, name: insurance policy number, also: [insurance reference]}
  warranty: {kind: number, span: [6, 66, 3], unit: months, name: warranty period, also: [warranty term]}
  notice: {kind: number, span: [20, 125, 5], unit: days, name: contractual notice period, also: [notice period]}
  archive: {kind: number, span: [3, 16, 1], unit: years, name: records retention period, also: [retention period]}
