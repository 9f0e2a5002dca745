action_endpoint:
  url: "http://127.0.0.1:5055/webhook"
  # askfew's actions never read the domain. Remove this line if your own actions do.
  enable_selective_domain: true
  # token: ${ASKFEW_TOKEN}
