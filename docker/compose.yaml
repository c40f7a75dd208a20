# DEX for a team. It needs four values in docker/.env, which docs/deployment.md shows how to make.
name: dex

x-dex: &dex
  image: dex:${IMAGE_KIND:-encoder}
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  # Any other setting in the file reaches DEX as it is.
  env_file: [{ path: .env, required: false }]
  environment:
    DEX_PUBLIC_URL: ${DEX_PUBLIC_URL:?the address that people will use}
    DEX_SECRET_KEY: ${DEX_SECRET_KEY:?make one with openssl rand -hex 32}
    DEX_DATABASE_URL: postgres://dex:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres:5432/dex
    DEX_BROKER_URL: redis://:${REDIS_PASSWORD:?make one with openssl rand -hex 32}@redis:6379/0
    DEX_LOG_LEVEL: ${DEX_LOG_LEVEL:-INFO}

x-worker: &worker
  <<: *dex
  depends_on:
    web: { condition: service_healthy }

x-patience: &patience
  interval: 30s
  timeout: 20s
  start_period: 2m

services:
  web:
    <<: *dex
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: ${IMAGE_KIND:-encoder}
    command: [serve, --no-workers]
    # For a TLS proxy on this machine.
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *patience
      test: [CMD, python, -c, "from http.client import HTTPConnection as C; c = C('127.0.0.1:8000'); c.request('GET', '/ready'); assert c.getresponse().status == 200"]

  quick:
    <<: *worker
    command: [worker, --queue, quick]
    healthcheck:
      <<: *patience
      test: [CMD, dex, worker, --queue, quick, --check]

  training:
    <<: *worker
    command: [worker, --queue, training]
    healthcheck:
      <<: *patience
      test: [CMD, dex, worker, --queue, training, --check]

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: dex
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dex]
      interval: 5s
      start_period: 1m

  # It needs no volume: the database knows every job, and sends again what Redis forgot.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s

volumes:
  data:
  postgres:
