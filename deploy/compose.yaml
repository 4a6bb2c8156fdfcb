# waxbell behind Caddy, on PostgreSQL, with a doorbell that has no signing key and can read no letter.
# docs/guide/deploy.md has the steps, and what goes in .env.

name: waxbell

x-waxbell: &waxbell
  build: ..
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s
  logging: &logging
    driver: local # it rotates; the default driver does not

x-relay-environment: &relay-environment
  WAXBELL_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
  WAXBELL_DATABASE_URL: postgres://waxbell_relay:${RELAY_PASSWORD:?Set RELAY_PASSWORD in .env}@postgres/waxbell
  WAXBELL_CONSOLE_HOST: 0.0.0.0
  WAXBELL_ENV_FILE: secrets/.env

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [front]
    logging: *logging

  serve:
    <<: *waxbell
    command: serve
    restart: unless-stopped
    environment: *relay-environment
    env_file:
      - { path: serve.env, required: false }
    ports: ["127.0.0.1:8726:8726"] # the private port, for this machine alone
    volumes:
      - ./config:/var/lib/waxbell/config:ro
      - ./secrets:/var/lib/waxbell/secrets:ro
      - keys:/var/lib/waxbell/keys:ro
      - data:/var/lib/waxbell/data
    networks: [front, store]
    depends_on:
      cli: { condition: service_completed_successfully }

  doorbell:
    <<: *waxbell
    command: doorbell
    restart: unless-stopped
    environment:
      WAXBELL_DATABASE_URL: postgres://waxbell_doorbell:${DOORBELL_PASSWORD:?Set DOORBELL_PASSWORD in .env}@postgres/waxbell
      WAXBELL_ENV_FILE: config/bells.env
    env_file:
      - { path: doorbell.env, required: false }
    volumes:
      - ./config:/var/lib/waxbell/config:ro
      - doorbell-keys:/var/lib/waxbell/keys:ro
    networks: [bells]
    healthcheck: { disable: true } # it has no port. serve alerts when its heartbeat stops
    depends_on:
      doorbell-key: { condition: service_completed_successfully }
      doorbell-grants: { condition: service_completed_successfully }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      RELAY_PASSWORD: ${RELAY_PASSWORD}
      DOORBELL_PASSWORD: ${DOORBELL_PASSWORD}
    volumes:
      - ./postgres/roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
      - postgres:/var/lib/postgresql/data
    networks: [store, bells]
    healthcheck:
      # By TCP, which stays shut until the first start has run roles.sql.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      start_period: 60s
    logging: *logging

  # At each `up` this makes the home and migrates the database.
  # It also runs the owner's commands: docker compose run --rm cli agent add grok
  cli:
    <<: *waxbell
    # After each command the doorbell is handed the bells' secrets, and no others.
    entrypoint:
      - sh
      - -c
      - waxbell "$$@"; status=$$?; umask 077; grep -s ^BELL_ secrets/.env >config/bells.env; exit $$status
      - waxbell
    command: init
    environment: *relay-environment
    env_file:
      - { path: serve.env, required: false }
      - { path: doorbell.env, required: false }
    volumes:
      - ./config:/var/lib/waxbell/config
      - ./secrets:/var/lib/waxbell/secrets
      - keys:/var/lib/waxbell/keys
      - data:/var/lib/waxbell/data
    networks: [store]
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  # Hands the doorbell the one key that it needs.
  doorbell-key:
    <<: *waxbell
    entrypoint: [install, --mode=600, keys/subscription-key, /var/lib/doorbell-keys/]
    volumes:
      - keys:/var/lib/waxbell/keys:ro
      - doorbell-keys:/var/lib/doorbell-keys
    network_mode: none
    healthcheck: { disable: true }
    depends_on:
      cli: { condition: service_completed_successfully }

  doorbell-grants:
    image: postgres:17
    user: postgres
    entrypoint: [psql, --quiet, --file, /doorbell-grants.sql]
    environment:
      PGHOST: postgres
      PGDATABASE: waxbell
      PGUSER: waxbell_relay
      PGPASSWORD: ${RELAY_PASSWORD}
    volumes:
      - ./postgres/doorbell-grants.sql:/doorbell-grants.sql:ro
    networks: [store]
    depends_on:
      cli: { condition: service_completed_successfully }

networks:
  front:
  store:
  bells:

volumes:
  keys:
  data:
  doorbell-keys:
  postgres:
  caddy:
