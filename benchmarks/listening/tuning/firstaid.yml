# Model-written and model-labelled.
questions:
  part: {text: "What is injured?", options: {hand: Hand or wrist, foot: Foot or ankle, head: Head or face, leg: Leg or knee}}
  burn: Has anything been burned?
  bleed: Is there any bleeding?
  bite: Have you been bitten by anything?
  sting: Were you stung?
  swallow: Have you swallowed anything?
  bruise: Is it bruised at all?
  faint: Did you faint?
  ice: Have you iced it?
  vomit: Have you vomited lately?
messages: |
  I burned my hand on the iron | burn=yes part=hand
  my foot is bleeding from a nail | part=foot bleed=yes
  I was bitten by a spider in the shed | bite=yes
  a wasp stung my face at the picnic | sting=yes part=head
  I swallowed a fish bone at dinner | swallow=yes
  my knee is badly bruised and I iced the area for an hour | part=leg bruise=yes ice=yes
  I fainted in the supermarket queue and vomited on the floor | faint=yes vomit=yes
  my ankle is purple | part=foot bruise~yes
  my wrist is throbbing | part=hand
  I swallowed my pride and came here |
replies: |
  my thumb | part=hand
