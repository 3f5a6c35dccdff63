FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/monte \
 && /opt/monte/bin/pip install --no-cache-dir --constraint /source/requirements.lock "/source[postgresql]"

FROM python:3.13-slim
RUN useradd --system --uid 10001 monte && install -d -o monte /data
COPY --from=build /opt/monte /opt/monte
ENV PATH=/opt/monte/bin:$PATH MONTE_DATABASE_URL=sqlite:////data/monte.db
# A container's own address leads no phone to it.
ENV MONTE_NETWORK_ADDRESS=none
USER monte
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["monte", "serve", "--host", "0.0.0.0"]
