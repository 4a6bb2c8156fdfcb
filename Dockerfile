# waxbell as an image. Alone it runs `start` on SQLite; deploy/compose.yaml runs each process apart.

# The full image has the compiler that better-sqlite3 needs where there is no prebuilt binary.
FROM node:24-bookworm AS build
WORKDIR /opt/waxbell
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY tsconfig.json ./
COPY build build
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# The sandbox of a `command` bell.
RUN apt-get update && apt-get install --yes --no-install-recommends bubblewrap && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/waxbell/package.json /opt/waxbell/
COPY --from=build /opt/waxbell/node_modules /opt/waxbell/node_modules
COPY --from=build /opt/waxbell/dist /opt/waxbell/dist
COPY config/*.example.yaml /opt/waxbell/config/
# The code stays root's. A new volume takes the owner and mode of the folder that it is mounted on.
RUN chmod -R a+rX /opt/waxbell/package.json /opt/waxbell/config \
  && ln -s /opt/waxbell/dist/main.js /usr/local/bin/waxbell \
  && install -d -o 1000 -g 1000 -m 700 /var/lib/waxbell /var/lib/waxbell/keys /var/lib/waxbell/data /var/lib/doorbell-keys

ENV NODE_ENV=production WAXBELL_HOME=/var/lib/waxbell WAXBELL_HOST=0.0.0.0 WAXBELL_PORT=8725
# As `start` sets them. Otherwise glibc keeps the memory that a large file took, and V8 runs more threads than there are cores.
ENV MALLOC_MMAP_THRESHOLD_=8388608 MALLOC_TRIM_THRESHOLD_=8388608 NODE_OPTIONS=--v8-pool-size=0
WORKDIR /var/lib/waxbell
# Otherwise the letters and keys would be deleted with a container that was given no volume.
VOLUME /var/lib/waxbell
USER 1000:1000
EXPOSE 8725
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.WAXBELL_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["waxbell"]
CMD ["start"]
