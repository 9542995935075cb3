// Installs the locked dependencies unless they are there. It is JavaScript, since it runs first.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { packages } = readJson("package-lock.json");

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === packages[folder].version;
}

const { dependencies, devDependencies } = packages[""];
if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // No dependency needs its install script, and Prisma's downloads an engine that is never used.
  execSync("npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
