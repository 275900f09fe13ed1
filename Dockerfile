FROM python:3.11-slim-bookworm AS build
COPY --from=node:20-bookworm-slim /usr/local /opt/node
ENV PATH=/opt/aso/bin:$PATH:/opt/node/bin
WORKDIR /source
COPY . .
RUN python -m venv /opt/aso && pip install --no-cache-dir --constraint server/requirements.lock .
# So that the container needs no package index for its first map.
RUN python -m aso.dispatch.maps.programs
RUN python -m aso.planner

FROM python:3.11-slim-bookworm
RUN useradd --system --uid 10001 aso && install -d -o aso -m 700 /data /data/backups
COPY --from=build /opt/aso /opt/aso
ENV PATH=/opt/aso/bin:$PATH ASO_DATA_DIR=/data PYTHONUNBUFFERED=1
USER aso
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
  CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health', timeout=10)"]
CMD ["aso", "serve", "--host", "0.0.0.0"]
