# Rollwright on PostgreSQL. docs/installing.md says what to put in .env.
services:
  rollwright:
    build: .
    restart: unless-stopped
    # Requests that are under way get ten seconds.
    stop_grace_period: 15s
    ports:
      - "8787:8787"
    environment:
      ROLLWRIGHT_PUBLIC_URL: ${ROLLWRIGHT_PUBLIC_URL:?set it to the address that players open}
      ROLLWRIGHT_DATABASE: postgres://rollwright@database/rollwright
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rollwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets the database up answers on the socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=rollwright"]
      interval: 3s
      retries: 20

volumes:
  database:
