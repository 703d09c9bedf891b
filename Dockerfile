FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --uid 10001 --create-home pokerweb \
    && install --directory --owner pokerweb /data /cache

# Kernels are compiled for the processor that runs them, so that waits for the first start.
ENV POKERWEB_DATA_DIR=/data XDG_CACHE_HOME=/cache POKERWEB_LOG=json PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["pokerweb"]
CMD ["serve", "--host", "0.0.0.0"]
