# The name `askfew` resolves to every replica, and any of them can take any turn.
action_endpoint:
  url: "http://askfew:5055/webhook"
  token: ${ASKFEW_TOKEN}
