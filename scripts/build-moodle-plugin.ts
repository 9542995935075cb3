// Packs moodle/ as Moodle's installer wants it: one folder, named after the plugin.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";
import { packagePath } from "../models/package-root.js";

const files = readdirSync(packagePath("moodle"), { recursive: true, encoding: "utf8" })
  .filter((name) => statSync(packagePath("moodle", name)).isFile())
  .sort()
  .map(
    (name) =>
      [
        `comarker/${name.replaceAll("\\", "/")}`,
        readFileSync(packagePath("moodle", name)),
      ] as const,
  );

const zip = packagePath("dist", "local_comarker.zip");
mkdirSync(packagePath("dist"), { recursive: true });
writeFileSync(zip, zipSync(Object.fromEntries(files)));
console.log(zip);
