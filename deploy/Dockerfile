# NOT BUILT OR TESTED by this project: a starting point.
#   docker build -f deploy/Dockerfile -t semtopic .
#   docker run --init --name semtopic -p 127.0.0.1:8501:8501 -v semtopic:/data semtopic
#   docker exec semtopic semtopic serve --show-token
FROM python:3.11-slim

# Named one by one, so that a .streamlit/secrets.toml stays out of the image.
WORKDIR /source
COPY pyproject.toml requirements.txt README.md LICENSE app.py ./
COPY .streamlit/config.toml .streamlit/
COPY pages pages
COPY semtopic semtopic
RUN pip install --no-cache-dir ".[oidc,cluster]" \
    && useradd --create-home semtopic \
    && install -d -o semtopic -m 700 /data

USER semtopic
WORKDIR /home/semtopic
ENV SEMTOPIC_HOME=/data NUMBA_CACHE_DIR=/home/semtopic/compiled
RUN semtopic setup

VOLUME /data
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health')"]
CMD ["semtopic", "serve", "--server.address=0.0.0.0", "--server.headless=true"]
