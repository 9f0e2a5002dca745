flows:
  askfew:
    description: Gives the latest message to askfew, which answers it or starts a questionnaire.
    if: False  # Buttons and links start it. The language model does not.
    run_pattern_completed: false
    nlu_trigger:
      - intent: ask_skill
      - intent: start_questionnaire
      - intent: answer
      - intent: rate
      - intent: choose_skill
    steps:
      - action: action_askfew_route
      - call: askfew_listen

  # Call this after any of askfew's actions. askfew knows it by its name.
  askfew_listen:
    description: Gives askfew each message for as long as a question or a skill waits for one.
    if: False
    steps:
      - id: check
        noop: true
        next:
          - if: slots.askfew_waiting is not null
            then: listen
          - else: END
      - id: listen
        collect: askfew_message
        ask_before_filling: true
        force_slot_filling: true
      - action: action_askfew_route
        next: check

  pattern_search:
    description: Sends a request for information to askfew.
    steps:
      - link: askfew

  pattern_chitchat:
    description: Sends a message that is off the bot's topics to askfew.
    steps:
      - link: askfew

  pattern_cannot_handle:
    description: Sends a message that the bot cannot handle to askfew.
    steps:
      - link: askfew
