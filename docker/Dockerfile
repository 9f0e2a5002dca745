# From the repository's root: docker build -f docker/Dockerfile -t askfew .
FROM python:3.11-slim-bookworm AS build
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
WORKDIR /source
COPY . .
RUN sh docker/install.sh /opt/askfew

FROM python:3.11-slim-bookworm
COPY --from=build /opt/askfew /opt/askfew
ENV PATH=/opt/askfew/venv/bin:$PATH \
    HF_HOME=/opt/askfew/models \
    HF_HUB_OFFLINE=1 \
    PYTHONUNBUFFERED=1
RUN useradd --uid 10001 --create-home askfew && install -d -o askfew -g askfew /assistant
USER 10001
# Mount your own folder here, with its askfew.yml.
WORKDIR /assistant
EXPOSE 5080 5055
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:5080/health')"]
ENTRYPOINT ["askfew"]
CMD ["serve", "--config", "askfew.yml", "--host", "0.0.0.0"]
