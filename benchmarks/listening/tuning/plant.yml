# Model-written and model-labelled.
questions:
  sign: {text: "What do you see on the plant?", options: {yellow: Yellow leaves, spots: Brown spots, wilt: Wilting, bugs: Insects, mould: White mould}}
  where: {text: "Where does it grow?", options: {in: Indoors, out: Outdoors, glass: In a greenhouse}}
  sun: {text: "How much light does it get?", options: {full: Full sun, part: Partial shade, dark: Deep shade}}
  soil: {text: "How does the soil feel?", options: {dry: Dry, moist: Moist, wet: Waterlogged}}
  water: {text: "How often do you water it?", options: {day: Daily, week: Weekly, rare: Rarely}}
  feed: Do you use fertiliser?
  repot: Have you repotted it recently?
  holes: Does the pot have drainage holes?
  fall: Are the leaves falling off?
  frost: Has it been exposed to frost?
  height: {text: "How tall is it?", unit: cm, low: 1, high: 900}
messages: |
  my monstera has yellow leaves, I water it every day | sign=yellow water=day
  tomatoes in the greenhouse are wilting and the soil is dry | where=glass sign=wilt soil=dry
  little bugs all over my indoor fern | sign=bugs where=in
  brown spots on my roses, they're outside in full sun | sign=spots where=out sun=full
  I repotted it last week and now it's dropping leaves | repot=yes fall=yes
  soil is soggy and the pot has no drainage | soil=wet holes=no
  I never fertilise and I water once a week | feed=no water=week
  it's drooping after the frost | sign=wilt frost=yes
  my houseplant is 60 cm tall and has white fuzzy mold | where=in height=60 sign=mould
  the leaves are turning yellow and falling off | sign=yellow fall=yes
  my plant is dying |
  aphids on the beans in my garden, I feed them monthly | sign=bugs where=out feed=yes
  it sits in partial shade and I rarely water it | sun=part water=rare
  my orchid has white flowers but looks sad | sign~wilt
replies: |
  going yellow ; yellowish | sign=yellow
  dark patches ; brown marks | sign=spots
  droopy ; it's gone limp | sign=wilt
  tiny flies ; caterpillars ; greenfly | sign=bugs
  powdery mildew ; fungus | sign=mould
  inside ; in my living room ; on the kitchen windowsill | where=in
  in the garden ; outside ; on the patio | where=out
  polytunnel | where=glass
  direct sunlight all day ; very sunny | sun=full
  hardly any ; a dark corner | sun=dark
  parched ; dusty and hard | soil=dry
  damp ; slightly wet | soil=moist
  soaking ; flooded | soil=wet
  every morning ; each day | water=day
  on Sundays ; once a week | water=week
  hardly ever ; seldom | water=rare
  some plant food ; liquid feed monthly | feed=yes
  they keep dropping | fall=yes
