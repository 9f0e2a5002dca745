version: "3.1"

intents:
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
  askfew_outcome: {type: any, mappings: [{type: controlled}]}
  askfew_answers: {type: any, mappings: [{type: controlled}]}
  askfew_result: {type: any, mappings: [{type: controlled}]}
  askfew_waiting: {type: any, mappings: [{type: controlled}]}
  askfew_message:
    type: text
    mappings: [{type: from_text, conditions: [{active_flow: askfew_listen}]}]

actions:
  - action_askfew_questionnaire
  - action_askfew_route
  - action_askfew_rate

responses:
  # A collect step needs a question, and the action before it has already put one.
  utter_ask_askfew_message: [{text: "", metadata: {rephrase: false}}]
