# From the repository's root:
#   docker build --file docker/Dockerfile --target light --tag dex:light .
#   docker build --file docker/Dockerfile --target encoder --tag dex:encoder .

FROM python:3.11-slim-bookworm AS build-light
# KenLM is built from source.
RUN apt-get update && apt-get install --yes --no-install-recommends build-essential cmake
ARG PIP_INDEX_URL
RUN python -m venv /opt/dex
ENV PATH=/opt/dex/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements.txt requirements-extras.txt ./
RUN pip install --requirement requirements.txt --constraint requirements-extras.txt kenlm
COPY . .
RUN pip install --constraint requirements-extras.txt ".[kenlm,oidc,postgres,s3]"

FROM build-light AS build-encoder
ARG PIP_INDEX_URL
RUN pip install --constraint requirements-extras.txt ".[encoder]"

FROM python:3.11-slim-bookworm AS base
# LibreOffice reads .doc, .wps and RTF files.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libreoffice-writer-nogui \
    && rm -r /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home dex && install --directory --owner dex --mode 700 /data
ENV PATH=/opt/dex/bin:$PATH DEX_DATA=/data DEX_HOST=0.0.0.0
USER 10001
WORKDIR /home/dex
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["dex"]
CMD ["serve"]

# `dex prepare` puts the encoders and the starter models into the image, so a container downloads nothing.
FROM base AS encoder
ARG HF_ENDPOINT
COPY --from=build-encoder /opt/dex /opt/dex
RUN dex prepare

FROM base AS light
COPY --from=build-light /opt/dex /opt/dex
RUN dex prepare
