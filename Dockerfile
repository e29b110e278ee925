FROM node:24-bookworm-slim AS web
WORKDIR /web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci --no-audit --no-fund
COPY web ./
RUN npm run build

FROM rust:1.95-bookworm AS server
WORKDIR /source
COPY . .
COPY --from=web /web/dist /web-dist
RUN ROLLWRIGHT_WEB_DIST=/web-dist cargo build --locked --profile dist

FROM debian:bookworm-slim
RUN install -d -o 1000 -g 1000 /data
COPY --from=server /source/target/dist/rollwright /usr/local/bin/
COPY LICENSE-* README.md /usr/share/doc/rollwright/
USER 1000:1000
WORKDIR /data
VOLUME /data
ENV ROLLWRIGHT_LISTEN=0.0.0.0:8787 ROLLWRIGHT_DATABASE=/data/rollwright.db
EXPOSE 8787
# The image has no HTTP client, but bash can open a socket.
HEALTHCHECK CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8787 && printf 'GET /api/health HTTP/1.0\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["rollwright"]
