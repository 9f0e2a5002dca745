# Model-written and model-labelled.
questions:
  item: {text: "What needs cleaning?", options: {rug: Carpet or rug, sofa: Sofa or armchair, curtain: Curtains or blinds, bed: Mattress}}
  stain: Has anything stained it?
  bleach: Has it been bleached?
  tear: Is it torn anywhere?
  smell: Does it smell at all?
  scrub: Have you scrubbed it?
  flood: Has it been flooded lately?
  fade: Has it faded?
  moth: Have you seen any moths?
messages: |
  red wine stained my carpet at a party | stain=yes item=rug
  I scrubbed the sofa with washing-up liquid | scrub=yes item=sofa
  the curtains have faded in the sun | item=curtain fade=yes
  our cellar flooded on Tuesday and the rug smells of sewage | flood=yes item=rug smell=yes
  I bleached one corner by accident | bleach=yes
  the armchair is torn along the seam | item=sofa tear=yes
  moths are eating the blinds | moth=yes item=curtain
  my mattress is yellow | item=bed stain~yes
  the carpet is sticky | item=rug
replies: |
  a couch | item=sofa
