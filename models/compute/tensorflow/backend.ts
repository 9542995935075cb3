import type { Resources } from "../../model.js";
import type { Backend } from "./jobs.js";

type BackendName = NonNullable<Resources["backend"]>;

/** TensorFlow.js is loaded here, on first use, and not by importing a member. */
export async function openBackend(name: BackendName = "wasm"): Promise<Backend> {
  if (name === "native") return (await import("./native/backend.js")).nativeBackend;
  const { trainingOperations, wasmOperations } = await import("./wasm/operations.js");
  const { localBackend } = await import("./local-backend.js");
  return localBackend(await wasmOperations(), "CPU", trainingOperations);
}

/** Starts the back end, and says what it runs on. Throws BACKEND_UNAVAILABLE if it cannot start. */
export async function describeBackend(
  backend: BackendName = "wasm",
): Promise<{ backend: BackendName; device: string }> {
  return { backend, device: await (await openBackend(backend)).device() };
}
