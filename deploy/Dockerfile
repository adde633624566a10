# From the checkout: docker build -f deploy/Dockerfile --build-arg DEVICE=cpu (or cuda) .

FROM node:22-bookworm-slim AS wheel
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends ffmpeg libgl1 libglib2.0-0 \
    && rm -rf /var/lib/apt/lists/*

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
COPY constraints.txt /tmp/
# PyTorch's usual build brings CUDA's libraries with it. The driver comes from the host.
ARG DEVICE=cpu
RUN case "$DEVICE" in \
        cpu) index="--index-url https://download.pytorch.org/whl/cpu" ;; \
        cuda) index="" ;; \
        *) echo "DEVICE must be cpu or cuda." >&2; exit 1 ;; \
    esac \
    && pip install --constraint /tmp/constraints.txt $index torch torchvision
RUN --mount=from=wheel,source=/wheels,target=/wheels pip install --constraint /tmp/constraints.txt /wheels/*.whl

RUN useradd --uid 1000 --create-home victer && install -d -o victer -g victer -m 700 /data
USER 1000:1000
ENV VICTER_DATA_DIR=/data DJANGO_SETTINGS_MODULE=victer_web.settings
EXPOSE 8000
ENTRYPOINT ["victer"]
CMD ["serve", "--host", "0.0.0.0"]
