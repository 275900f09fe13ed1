# Needs POSTGRES_PASSWORD (letters and digits) in the environment or in .env. See docs/operation.md.
services:
  aso:
    build: .
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    # A setting without a value comes from the environment or .env, and otherwise has its default.
    environment:
      ASO_DATA_DIR: /data
      ASO_DATABASE_URL: ${ASO_DATABASE_URL:-postgresql://aso:${POSTGRES_PASSWORD}@postgres/aso}
      ASO_SECRET_KEY:
      ASO_PUBLIC_URL:
      ASO_PROXY_COUNT:
      ASO_TIMEZONE:
      ASO_TILE_URL:
      ASO_ARES_URL:
      ASO_OSRM_URL:
      ASO_OSRM_DIR:
      ASO_MAP_MIRROR:
      ASO_SMTP_URL:
      ASO_BACKUP_DAYS:
      ASO_SAMPLES:
    volumes: ["aso:/data", "backups:/data/backups"]
    stop_grace_period: 20s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    configs: [{ source: role, target: /docker-entrypoint-initdb.d/role.sql }]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "aso"]
      interval: 5s
      retries: 20

configs:
  # ASO owns its database and nothing else, and its password does not open the superuser's account.
  role:
    content: |
      CREATE ROLE aso LOGIN PASSWORD '${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}';
      CREATE DATABASE aso OWNER aso;
      ALTER ROLE postgres PASSWORD NULL;

volumes:
  aso:
  backups:
  postgres:
