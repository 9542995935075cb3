export const GRAPHQL_URL = new URL("../graphql", location.href).href;
