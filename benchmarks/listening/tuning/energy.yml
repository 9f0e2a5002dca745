# Model-written and model-labelled.
questions:
  fuel: {text: "How do you heat your home?", options: {gas: Gas, oil: Oil, elec: Electricity, wood: Wood, pump: Heat pump}}
  home: {text: "What kind of home is it?", options: {det: Detached house, terr: Terraced house, flat: Flat}}
  tenure: {text: "Do you own it or rent it?", options: {own: Own, rent: Rent}}
  aim: {text: "What matters most to you?", options: {cost: Lower bills, warm: Comfort, green: The environment}}
  glazing: Do you have double glazing?
  loft: Is the loft insulated?
  solar: Do you have solar panels?
  draught: Is it draughty?
  damp: Do you have problems with damp?
  meter: Do you have a smart meter?
  ev: Do you drive an electric car?
  people: {text: "How many people live there?", low: 1, high: 15, whole: true}
  bill: {text: "What do you pay per month?", unit: £, low: 0, high: 2000}
messages: |
  we own a detached house with gas heating and want lower bills | tenure=own home=det fuel=gas aim=cost
  I rent a draughty flat with electric heaters | tenure=rent draught=yes home=flat fuel=elec
  4 people, paying £220 a month, no solar panels | people=4 bill=220 solar=no
  the loft is insulated and we have double glazing but it's still damp | loft=yes glazing=yes damp=yes
  oil boiler, terraced, I want to cut my carbon footprint | fuel=oil home=terr aim=green
  we have a heat pump, solar and a smart meter | fuel=pump solar=yes meter=yes
  I drive an electric car and I'm a homeowner | ev=yes tenure=own
  single glazed windows and no loft insulation | glazing=no loft=no
  I'd like an energy survey |
  my apartment has mould and cold drafts | home=flat damp=yes draught=yes
  we burn logs, I just want to be comfortable | fuel=wood aim=warm
  I'm thinking about solar panels, we don't have a smart meter | meter=no solar~no
replies: |
  a gas boiler ; mains gas | fuel=gas
  log burner ; a fireplace | fuel=wood
  storage heaters ; electric radiators | fuel=elec
  kerosene | fuel=oil
  an apartment ; top floor condo | home=flat
  row house ; mid terrace | home=terr
  I'm a tenant ; from a landlord | tenure=rent
  it's mine ; we have a mortgage ; bought it in 2010 | tenure=own
  saving money ; the cost | aim=cost
  staying warm ; being cosy | aim=warm
  climate change ; going green | aim=green
  twelve panels on the roof | solar=yes
  wind comes under the doors ; very drafty | draught=yes
  mould in the bathroom ; condensation everywhere | damp=yes
  a Tesla | ev=yes
  a diesel | ev=no
