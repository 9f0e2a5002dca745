version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hello there
      - hello again
      - hello hello
      - hi
      - hi there
      - hi again
      - hi hi
      - hey
      - hey there
      - hey hey
      - good morning

  - intent: goodbye
    examples: |
      - bye
      - bye bye
      - bye then
      - bye for now
      - ok bye
      - goodbye
      - goodbye then
      - goodbye for now
      - ok goodbye
      - see you later

  - intent: bot_challenge
    examples: |
      - are you a bot
      - are you a human
      - are you a robot
      - are you a real person
      - are you human or a bot
      - am I talking to a bot
      - am I talking to a human
      - is this a bot
      - is this a human

  # `oov` stands for any word that the bot has not seen, so "hi, my badge is lost" is no greeting.
  - intent: ask_skill
    examples: |
      - oov
      - oov oov
      - hi oov oov
      - hello oov oov
      - hey oov oov
      - is this a oov
      - is there a oov
      - are you oov
      - I am a oov
      - oov oov for now

rules:
  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: own up to being a bot
    steps:
      - intent: bot_challenge
      - action: utter_iamabot
