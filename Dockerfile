FROM python:3.11-slim

RUN useradd --create-home --uid 10001 debtbot && install -d -o debtbot /app/data

COPY constraints.txt pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY migrations /src/migrations
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]"

ENV DEBTBOT_CONTAINER=1
USER debtbot
WORKDIR /app
ENTRYPOINT ["debtbot"]
CMD ["run"]
