# Model-written and model-labelled.
questions:
  trouble: {text: "What is your sleep problem?", options: {start: Falling asleep, wake: Waking during the night, early: Waking too early, dreams: Nightmares}}
  snore: Do you snore?
  nap: Do you nap during the day?
  coffee: Do you drink coffee?
  booze: Do you drink alcohol?
  screen: Do you use your phone in bed?
  shift: Do you work night shifts?
  stress: Are you under stress?
  legs: Do you have restless legs?
  pills: Do you take sleeping pills?
  noisy: Is your bedroom noisy?
  hours: {text: "How many hours do you sleep?", unit: hours, low: 0, high: 16}
  cups: {text: "How many cups of coffee do you drink a day?", low: 0, high: 20}
messages: |
  I can't fall asleep and I'm very stressed | trouble=start stress=yes
  I wake up in the night and I snore | trouble=wake snore=yes
  I work night shifts and only sleep 5 hours | shift=yes hours=5
  I drink 4 cups of coffee a day, no alcohol | cups=4 coffee=yes booze=no
  I have nightmares and take sleeping pills | trouble=dreams pills=yes
  I always wake too early, my bedroom is quiet | trouble=early noisy=no
  my legs are restless and I scroll on my phone in bed | legs=yes screen=yes
  my wife snores and I nap every afternoon | nap=yes noisy~yes
  I don't drink coffee and I never nap | coffee=no nap=no cups~0
  I have a couple of beers every night | booze=yes
  I drink tea and work in an office | shift~no
  bad dreams, lots of stress at work | trouble=dreams stress=yes
  I sleep badly |
replies: |
  getting to sleep ; I lie awake for hours before dropping off | trouble=start
  scary dreams | trouble=dreams
  up at 4am every day | trouble=early
  like a chainsaw ; loudly | snore=yes
  two espressos | coffee=yes
  a glass of wine | booze=yes
  melatonin sometimes | pills=yes
  traffic all night | noisy=yes
