// Prints, as JSON, what node makes of each line of a .txt file here: `node evaluate.mjs language`.
// A library's .json is this script's output, run in a folder where npm has installed that library.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const read = name => readFileSync(new URL(name, import.meta.url), "utf8");
const load = name => import(pathToFileURL(createRequire(`${process.cwd()}/`).resolve(name)));
const subject = process.argv[2];
if (subject === "three") {
  globalThis.THREE = await load("three/src/Three.js");
  globalThis.OrbitControls = (await load("three/addons/controls/OrbitControls.js")).OrbitControls;
} else if (subject !== "language") {
  const library = await load(subject.replace("_", "-"));
  Object.assign(globalThis, library.default ?? library);
}

const lines = read(`${subject}.txt`).trim().split(/\r?\n/);
const results = lines.map(line => {
  const body = line[0] === "[" ? `return ${line}` : line;
  return new Function(`${read("helpers.js")} return (function () { ${body} })();`)();
});
const plain = (key, value) => {
  if (ArrayBuffer.isView(value)) return [...value];
  if (value === undefined || (typeof value === "number" && !isFinite(value))) return `<${value}>`;
  return typeof value === "number" && subject !== "language" ? +value.toPrecision(7) : value;
};
setTimeout(() => console.log(`[\n${results.map(each => JSON.stringify(each, plain)).join(",\n")}\n]`), 100);
