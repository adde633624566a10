# Copy example.env to .env and fill it in, then: docker compose up --build --detach
name: victer

x-app: &app
  restart: unless-stopped
  init: true
  volumes:
    - ${VICTER_DATA:-data}:/data

x-environment: &environment
  DATABASE_URL: postgresql://victer:${POSTGRES_PASSWORD:?Set it in .env}@postgres/victer
  REDIS_URL: redis://redis
  VICTER_LOG_FORMAT: json
  VICTER_LOG_LEVEL: INFO

x-worker: &worker
  <<: *app
  environment: *environment
  # A run takes every core, and saves must not wait for it.
  cpu_shares: 128
  depends_on:
    web: { condition: service_healthy }
  healthcheck:
    test: [CMD, victer, worker, --check]
    interval: 60s
    timeout: 30s
    start_period: 60s

x-cpu-image: &cpu-image
  build: { context: .., dockerfile: deploy/Dockerfile }

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    # The app's own user, since nobody else may read the media.
    user: "1000:1000"
    entrypoint: [/deploy/start.sh]
    environment:
      VICTER_DATA_DIR: /data
      VICTER_TLS_DIR: /tls
      VICTER_UPSTREAM: web:8000
      VICTER_HTTP_LISTEN: "8080"
      VICTER_HTTPS_LISTEN: "8443"
      RUNTIME_DIRECTORY: /tmp
    ports: ["80:8080", "443:8443"]
    volumes:
      - ./nginx:/deploy:ro
      - ${VICTER_DATA:-data}:/data:ro
      - ${VICTER_TLS_DIR:?Set it in .env}:/tls:ro
    depends_on:
      web: { condition: service_healthy, restart: true }
    healthcheck:
      test: [CMD, curl, --fail, --silent, --insecure, "https://127.0.0.1:8443/healthz"]

  web:
    <<: [*app, *cpu-image]
    command: [serve, --host, 0.0.0.0, --queues, none]
    environment:
      <<: *environment
      VICTER_HTTPS: "1"
      VICTER_ALLOWED_HOSTS: ${VICTER_ALLOWED_HOSTS:?Set it in .env}
      VICTER_METRICS_TOKEN: ${VICTER_METRICS_TOKEN:-}
      # Its port is not published, so every request comes through nginx.
      FORWARDED_ALLOW_IPS: "*"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 120s

  worker:
    <<: [*worker, *cpu-image]
    command: [worker, --device, cpu, --queues, "${CPU_QUEUES:-short,media,long}"]

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    build: { context: .., dockerfile: deploy/Dockerfile, args: { DEVICE: cuda } }
    command: [worker, --device, cuda, --queues, long]
    deploy:
      resources:
        reservations:
          # For another GPU, repeat this service with that GPU's number.
          devices: [{ driver: nvidia, device_ids: ["0"], capabilities: [gpu] }]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: victer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, victer]
      interval: 5s

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    # It only carries ids, which are sent again if they are lost.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
