// Fails if a crate depends on a later layer, or a pure one reaches an async runtime, a database or HTTP.
import { execFileSync } from "node:child_process";

const LAYERS = ["dice", "domain", "formats", "app", "store"].map((name) => `rollwright-${name}`);
const PURE = LAYERS.slice(0, 3);
const IMPURE =
  /^(tokio|async-std|async-executor|smol|mio|futures|sqlx|rusqlite|libsqlite3|postgres|diesel|axum|actix|hyper|http|reqwest|ureq|tower)\b/;

function dependenciesOf(crate) {
  const tree = ["tree", "--locked", "--package", crate, "--edges", "normal,build", "--prefix", "none"];
  const lines = execFileSync("cargo", tree, { encoding: "utf8" }).trim().split("\n");
  return [...new Set(lines.slice(1).map((line) => line.split(" ")[0]))];
}

const faults = LAYERS.flatMap((crate, place) => {
  const later = [...LAYERS.slice(place + 1), "rollwright"];
  const isForbidden = (name) => later.includes(name) || (PURE.includes(crate) && IMPURE.test(name));
  return dependenciesOf(crate)
    .filter(isForbidden)
    .map((name) => `${crate} must not depend on ${name}`);
});
console.log(faults.join("\n") || "Dependencies point one way.");
process.exitCode = faults.length > 0 ? 1 : 0;
