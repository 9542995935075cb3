FROM node:24-bookworm-slim AS build
WORKDIR /opt/comarker
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /opt/comarker
COPY --from=build /opt/comarker/node_modules node_modules
COPY --from=build /opt/comarker/dist dist
COPY package.json schema.graphql LICENSE ./
COPY prisma prisma
COPY examples examples
RUN ln -s /opt/comarker/dist/src/cli/main.js /usr/local/bin/comarker \
  && install -d -o node -g node /var/lib/comarker
ENV NODE_ENV=production \
  COMARKER_HOST=0.0.0.0 \
  COMARKER_DATA_DIR=/var/lib/comarker/data \
  COMARKER_CACHE_DIR=/var/lib/comarker/cache
USER node
WORKDIR /var/lib/comarker
VOLUME /var/lib/comarker
EXPOSE 3000
HEALTHCHECK --start-period=60s \
  CMD node -e "fetch('http://127.0.0.1:' + (process.env.PORT || 3000) + '/health/ready').then((reply) => process.exit(reply.ok ? 0 : 1))"
ENTRYPOINT ["comarker"]
CMD ["serve"]
