FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# pip does not read [tool.uv], so hand it the pinned versions as constraints.
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['tool']['uv']['constraint-dependencies'], sep='\n')" > /pins.txt \
    && python -m venv /opt/spellwright \
    && /opt/spellwright/bin/pip install --no-cache-dir --constraint /pins.txt .

FROM python:3.11-slim
COPY --from=build /opt/spellwright /opt/spellwright
RUN useradd --uid 10001 spellwright && install -d -m 700 -o spellwright /data
ENV PATH=/opt/spellwright/bin:$PATH SPELLWRIGHT_DB=/data/spellwright.db
USER spellwright
WORKDIR /data
VOLUME /data
ENTRYPOINT ["spellwright"]
CMD ["run"]
