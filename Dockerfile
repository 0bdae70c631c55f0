FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
# The image holds what the npm package does, with the dependencies that the lock file names.
RUN npm ci --include=dev --ignore-scripts && npm pack
WORKDIR /app
RUN tar -xzf /source/riplog-*.tgz --strip-components=1 && cp /source/package-lock.json . && npm ci --omit=dev --ignore-scripts

FROM node:20-bookworm-slim
# Chromium validates Surfaces. Its sandbox cannot start under Docker's defaults; see docs/docker.md.
ARG WITH_CHROMIUM=false
RUN if [ "$WITH_CHROMIUM" = true ]; then \
      apt-get update && apt-get install -y --no-install-recommends chromium fonts-dejavu-core && rm -rf /var/lib/apt/lists/*; \
    fi
COPY --from=build /app /app
RUN ln -s /app/dist/rip.cjs /usr/local/bin/rip && install -d -m 700 -o node -g node /data
USER node
WORKDIR /data
ENV RIPLOG_HOST=0.0.0.0 RIPLOG_DATA_DIR=/data
VOLUME /data
EXPOSE 7447
HEALTHCHECK --interval=10s --timeout=5s --start-period=15m \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + (process.env.RIPLOG_PORT || 7447) + '/v0/health').then((answer) => process.exit(answer.ok ? 0 : 1))"]
CMD ["rip", "serve"]
