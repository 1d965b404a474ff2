services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env # whole, so that the bot sees a misspelt setting and refuses it
    volumes:
      - books:/app/data
    logging:
      driver: local # rotates, so the log cannot fill the disk

  # Started only with --profile postgres. See docs/hosting.md.
  postgres:
    profiles: [postgres]
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: debtbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # it refuses to start without one
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because during its first start the server listens only on its socket and is not ready yet.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "debtbot"]
      interval: 5s
      timeout: 5s
      retries: 12
    logging:
      driver: local

volumes:
  books:
  postgres:
