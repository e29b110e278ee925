# Finds each tool that the tests need, or installs it under .tools. Only root installs system packages.
# Sourced from the repository's root.

tools="$PWD/.tools"
export PATH="$tools/bin:$PATH"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

can_install_packages() { [ "$(id -u)" = 0 ] && has apt-get; }

install_packages() {
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# install_from_conda FOLDER PACKAGE
install_from_conda() {
  local client
  for client in micromamba mamba conda; do
    if has "$client"; then
      "$client" create -y -q -p "$tools/$1" -c conda-forge --override-channels "$2" >&2
      return
    fi
  done
  return 1
}

need_program() {
  local program
  for program in "$@"; do
    PATH="$PATH:$tools/$program/bin"
    has "$program" || install_from_conda "$program" "$program" || fail "Install $program, or micromamba so that it can be fetched."
  done
}

need_web_packages() {
  has npm || fail "Node.js 20 or later is needed."
  [ web/node_modules/.package-lock.json -nt web/package-lock.json ] || npm --prefix web ci --no-audit --no-fund
}

need_chromium() {
  [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome ||
    { can_install_packages && { install_packages chromium-headless-shell || install_packages chromium; }; } ||
    fail "Install Chromium, or set CHROMIUM to the path of a Chrome-like browser."
}

# Coverage needs LLVM tools of the compiler's own major version.
need_coverage_tools() {
  has cargo-llvm-cov || cargo install cargo-llvm-cov --version '^0.9' --debug --root "$tools"
  local own version
  own="$(rustc --print sysroot)/lib/rustlib/$(rustc -vV | sed -n 's/^host: //p')/bin/llvm-cov"
  version=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
  if [ -n "${LLVM_COV:-}" ] || [ -x "$own" ]; then return; fi
  [ -x "$tools/llvm-$version/bin/llvm-cov" ] || install_from_conda "llvm-$version" "llvm-tools=$version" ||
    fail "Coverage needs LLVM $version's tools. Run: rustup component add llvm-tools"
  export LLVM_COV="$tools/llvm-$version/bin/llvm-cov" LLVM_PROFDATA="$tools/llvm-$version/bin/llvm-profdata"
}

find_postgres() {
  local initdb
  initdb=$(ls -d /usr/lib/postgresql/*/bin/initdb "$tools/postgres/bin/initdb" 2>/dev/null | tail -n 1 || true)
  initdb=${initdb:-$(command -v initdb || true)}
  [ -n "$initdb" ] && postgres_bin=$(dirname "$initdb")
}

# PostgreSQL won't run as root.
as_postgres_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

stop_postgres() {
  as_postgres_owner "$postgres_bin/pg_ctl" -D "$postgres_folder/data" -m immediate stop >/dev/null || true
  rm -rf "$postgres_folder"
}

# Starts a throwaway PostgreSQL on loopback, names it in ROLLWRIGHT_TEST_POSTGRES, and stops it when the script ends.
start_postgres() {
  find_postgres || { { can_install_packages && install_packages postgresql; } || install_from_conda postgres postgresql; } ||
    fail "Install PostgreSQL, or micromamba so that it can be fetched."
  find_postgres
  postgres_folder=$(mktemp -d)
  [ "$(id -u)" != 0 ] || chown nobody "$postgres_folder"
  trap stop_postgres EXIT
  local port
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
  as_postgres_owner "$postgres_bin/initdb" -D "$postgres_folder/data" -U rollwright -A trust -E UTF8 --no-locale --no-sync >/dev/null
  as_postgres_owner "$postgres_bin/pg_ctl" -D "$postgres_folder/data" -l "$postgres_folder/log" -w start \
    -o "-h 127.0.0.1 -p $port -k $postgres_folder -c max_connections=500" >/dev/null
  export ROLLWRIGHT_TEST_POSTGRES="postgres://rollwright@127.0.0.1:$port"
}
