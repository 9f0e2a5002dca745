version: "3.1"

intents:
  - greet
  - goodbye
  - bot_challenge
  - ask_skill
  - start_questionnaire
  - answer
  - rate
  - choose_skill

entities:
  - name
  - token
  - stars

slots:
  askfew_outcome: {type: any, mappings: [{type: custom}]}
  askfew_answers: {type: any, mappings: [{type: custom}]}
  askfew_result: {type: any, mappings: [{type: custom}]}

actions:
  - action_askfew_questionnaire
  - action_askfew_route
  - action_askfew_rate

responses:
  utter_greet:
    - text: Hello! Ask me a question, or tell me what is wrong.
  utter_goodbye:
    - text: Goodbye!
  utter_iamabot:
    - text: I am a bot, made with Rasa and askfew.

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: true
