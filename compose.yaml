# Put COMARKER_PUBLIC_URL, COMARKER_SECRET and POSTGRES_PASSWORD in .env: see docs/operations.md.
x-comarker: &comarker
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  environment:
    DATABASE_URL: postgres://comarker@database/comarker
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  # It holds the downloaded encoder and reader, which all the processes share.
  volumes:
    - files:/var/lib/comarker
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *comarker
    command: [serve, --no-worker]
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *comarker
    command: [worker, --port, "3000"]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: comarker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, comarker]
      interval: 5s
      retries: 20

volumes:
  database:
  files:
