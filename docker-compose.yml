# Riplog with its log in KurrentDB, its vault and read models in Postgres, and NATS. See docs/docker.md.
name: riplog

services:
  riplog:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:7447:7447"]
    env_file: [{ path: .env, required: false }]
    environment:
      RIPLOG_MASTER_KEY: ${RIPLOG_MASTER_KEY:?Put 64 random hex digits in .env}
      RIPLOG_DATABASE_URL: postgres://riplog@postgres/riplog
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a random password in .env}
      RIPLOG_EVENTSTORE_URL: esdb://kurrentdb:2113?tls=false
      RIPLOG_NATS_URL: nats://nats:4222
      RIPLOG_PUBLIC_URL: ${RIPLOG_PUBLIC_URL:-http://127.0.0.1:7447}
      RIPLOG_REGISTRATION: ${RIPLOG_REGISTRATION:-invite}
      RIPLOG_S3_URL: ${RIPLOG_S3_URL:-}
    volumes: ["riplog:/data"]
    networks: [default, stores]
    depends_on:
      kurrentdb: { condition: service_healthy }
      postgres: { condition: service_healthy }
      nats: { condition: service_healthy }

  kurrentdb:
    image: kurrentplatform/kurrentdb:26.0.3
    restart: unless-stopped
    environment:
      KURRENTDB_CLUSTER_SIZE: "1"
      KURRENTDB_INSECURE: "true"
      KURRENTDB_RUN_PROJECTIONS: None
      KURRENTDB_TELEMETRY_OPTOUT: "true"
    volumes: ["kurrentdb:/var/lib/kurrentdb"]
    networks: [stores]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:2113/health/live"]
      interval: 5s
      start_period: 2m

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: riplog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a random password in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [stores]
    healthcheck:
      # Over TCP, because the server that sets a new database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=riplog]
      interval: 5s
      start_period: 1m

  nats:
    image: nats:2.12-alpine
    restart: unless-stopped
    command: [-js, -sd, /data, -m, "8222"]
    volumes: ["nats:/data"]
    networks: [stores]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 1m

networks:
  # KurrentDB and NATS ask for no password, so only Riplog can reach them.
  stores:
    internal: true

volumes:
  riplog:
  kurrentdb:
  postgres:
  nats:
