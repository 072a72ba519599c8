// Times one call of the built npm package, for python/benches/kinds.py. Give the function's name, and its arguments as JSON.

import * as tilehop from "../../target/npm/node.js";

const [name, given] = process.argv.slice(2);
// The first call starts the worker and compiles the module.
await tilehop.check("123.");
const began = performance.now();
try {
  await tilehop[name](...JSON.parse(given));
} catch (error) {
  if (error.status !== "bounded") throw error;
}
console.log((performance.now() - began) / 1000);
