# Paste this at https://api.slack.com/apps, under "Create New App" and "From a manifest".
# Put your own address in place of bot.example.com. For Socket Mode, delete both request_url lines
# and set socket_mode_enabled to true.
display_information:
  name: askfew
  description: Answers your questions, and asks as few as it can.
  background_color: "#4f46e5"
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: askfew
    always_online: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - chat:write
      - im:history
      - im:write
settings:
  event_subscriptions:
    request_url: https://bot.example.com/webhooks/slack/webhook
    bot_events:
      - app_mention
      - message.im
  interactivity:
    is_enabled: true
    request_url: https://bot.example.com/webhooks/slack/webhook
  socket_mode_enabled: false
  token_rotation_enabled: false
