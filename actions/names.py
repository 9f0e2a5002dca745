"""The names that askfew shares with a Rasa bot's domain."""

QUESTIONNAIRE = "action_askfew_questionnaire"
ROUTE = "action_askfew_route"
RATE = "action_askfew_rate"
ACTIONS = (QUESTIONNAIRE, ROUTE, RATE)

LISTEN = "action_listen"

LISTENING_FLOW = "askfew_listen"
WAITING_SLOT = "askfew_waiting"
