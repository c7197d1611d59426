# docker build -t sluice .                           Sluice and git
# docker build -t sluice --target with-semgrep .     the same, with Semgrep
# docker run --rm -v "$PWD:/src:ro" -v sluice-state:/state sluice scan

FROM golang:1.26-bookworm AS build
WORKDIR /build
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=1 go build -trimpath -tags netgo,osusergo -ldflags '-s -w -linkmode external -extldflags -static' -o /sluice ./cmd/sluice

FROM debian:bookworm-slim AS base
# The mounted source belongs to another user, which git refuses by default. Sluice turns off all that git would run for a repository.
# Any user may write to /state, so that "docker run --user" works.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates git \
 && rm -rf /var/lib/apt/lists/* \
 && git config --system --add safe.directory /src \
 && useradd --uid 10001 --no-create-home --home-dir /tmp sluice \
 && install -d -m 1777 /state
COPY --from=build /sluice /usr/local/bin/sluice
COPY LICENSE THIRD_PARTY_NOTICES.txt /usr/share/doc/sluice/
ENV HOME=/tmp SLUICE_STATE_DIR=/state/store SLUICE_CACHE_DIR=/state/cache
VOLUME /state
WORKDIR /src
USER 10001
ENTRYPOINT ["sluice"]
CMD ["scan"]

FROM base AS with-semgrep
ARG SEMGREP_VERSION=1.190.0
USER root
RUN apt-get update \
 && apt-get install --yes --no-install-recommends python3-venv \
 && rm -rf /var/lib/apt/lists/* \
 && python3 -m venv /opt/semgrep \
 && /opt/semgrep/bin/pip install --no-cache-dir "semgrep==$SEMGREP_VERSION"
ENV PATH=/opt/semgrep/bin:$PATH
USER 10001

# The last stage is the default.
FROM base
