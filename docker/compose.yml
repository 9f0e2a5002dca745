# Redis, two askfew replicas and Rasa. See docs/docker.md.
name: askfew

services:
  redis:
    image: redis:7.4-alpine
    # Evicting a key would lose someone's answers, so a full Redis refuses writes instead.
    command: [--appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
    restart: unless-stopped

  askfew:
    build: {context: .., dockerfile: docker/Dockerfile}
    deploy: {replicas: 2}
    user: ${ASKFEW_USER:-10001}
    environment:
      ASKFEW_REDIS_URL: redis://redis:6379
      ASKFEW_TOKEN: ${ASKFEW_TOKEN:?make one with `openssl rand -hex 32`}
    env_file: [{path: secrets.env, required: false}]
    volumes: ["${ASKFEW_FOLDER:-../app/starter/assistant}:/assistant:ro"]
    ports: ["127.0.0.1:5080-5081:5080"]
    networks: [default, store]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    depends_on:
      redis: {condition: service_healthy}
    stop_grace_period: 30s
    restart: unless-stopped

  rasa:
    image: rasa/rasa:3.6.21
    working_dir: /tmp
    entrypoint: [sh, -c]
    command:
      - >-
        rasa train --config /bot/config.yml --domain /bot/domain.yml --data /bot/data &&
        exec rasa run --credentials /bot/credentials.yml --endpoints /endpoints.yml
    environment:
      ASKFEW_TOKEN: ${ASKFEW_TOKEN}
      RASA_TELEMETRY_ENABLED: "false"
    volumes: ["${RASA_FOLDER:-../app/starter/bot}:/bot:ro", ./endpoints.yml:/endpoints.yml:ro]
    ports: ["127.0.0.1:5005:5005"]
    depends_on:
      askfew: {condition: service_healthy}
    restart: unless-stopped

networks:
  store: {internal: true}

volumes:
  redis:
