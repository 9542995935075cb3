import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { queryClient } from "./api/queries.js";
import { App } from "./app.js";
import { fitFrameToContent } from "./frame/resize.js";
import { takeSessionFromUrl } from "./frame/session.js";
import { mount } from "./mount.js";

takeSessionFromUrl();
fitFrameToContent();
mount(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
