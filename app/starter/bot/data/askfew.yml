version: "3.1"

rules:
  - rule: askfew starts or resumes a questionnaire
    steps:
      - intent: start_questionnaire
      - action: action_askfew_questionnaire

  - rule: askfew takes a clicked answer
    steps:
      - intent: answer
      - action: action_askfew_questionnaire

  - rule: askfew takes a rating
    steps:
      - intent: rate
      - action: action_askfew_rate

  - rule: askfew takes a click on a skill's button
    steps:
      - intent: choose_skill
      - action: action_askfew_route

  - rule: askfew routes a question for the skills
    steps:
      - intent: ask_skill
      - action: action_askfew_route

  - rule: askfew routes what the bot does not understand
    steps:
      - intent: nlu_fallback
      - action: action_askfew_route

  # While askfew is down, a fallback to it would repeat until Rasa gave up on the conversation.
  - rule: wait after routing
    steps:
      - action: action_askfew_route

# Queries for askfew's skills, so that no other intent claims them. Replace them with your own.
nlu:
  - intent: ask_skill
    examples: |
      - when do I get paid
      - where can I find my payslip
      - how many days of holiday do I have left
      - how do I request time off
      - can you book me a flight
      - how do I claim my expenses
      - what is the policy on working from home
      - are you able to help with my tax form
      - I need to reset my password
      - my laptop is broken
      - there is a problem with my account
      - who do I talk to about benefits
