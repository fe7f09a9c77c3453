services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/srv/hanoi/data
    # Bounded, because Discord resets the token of a bot that connects 1,000 times in a day.
    restart: on-failure:10
    stop_grace_period: 15s
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
