# From the root of the repository:
#   docker build -f examples/deploy/Dockerfile -t sheaf .
#   docker run -p 6003:6003 -v sheaf:/data sheaf
# /data holds sheaf.yaml and the store.

FROM node:22-bookworm AS build
WORKDIR /opt/sheaf
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /opt/sheaf/package.json /opt/sheaf/
COPY --from=build /opt/sheaf/node_modules /opt/sheaf/node_modules
COPY --from=build /opt/sheaf/dist /opt/sheaf/dist
RUN ln -s /opt/sheaf/dist/cli/main.js /usr/local/bin/sheaf && install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
ENV SHEAF_HOST=0.0.0.0
EXPOSE 6003
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:6003/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["sheaf"]
CMD ["serve"]
