// Compiles the AssemblyScript kernels twice: with fused multiply-add, and for engines without it.
import asc from "assemblyscript/asc";
import { packagePath } from "../models/package-root.js";

const BUILDS = { "kernels.wasm": "simd", "kernels-fma.wasm": "simd,relaxed-simd" };

for (const [file, features] of Object.entries(BUILDS)) {
  const { error } = await asc.main(
    [
      "index.ts",
      ...["--baseDir", packagePath("models/kernels/assembly")],
      ...["--outFile", packagePath("dist/assets", file)],
      ...["--enable", features],
      ...["--runtime", "stub"],
      "--importMemory",
      "--noAssert",
      "-O3",
    ],
    { stderr: process.stderr },
  );
  if (error) throw error;
}
