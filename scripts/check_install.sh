#!/usr/bin/env bash
# Install Jigu into a clean environment, from a built wheel or (with "git") from this repository's URL,
# and use it from outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"${PYTHON:-python3}" -m venv venv
pip=(venv/bin/python -m pip --quiet --disable-pip-version-check)
if [ "${1:-wheel}" = git ]; then
  "${pip[@]}" install --constraint "$root/constraints.txt" "git+file://$root"
else
  "${pip[@]}" wheel --no-deps --wheel-dir dist "$root"
  "${pip[@]}" install --constraint "$root/constraints.txt" dist/jigu-*.whl
fi

export JIGU_HOME="$scratch/home" JIGU_NOW=2026-10-14T10:00 JIGU_MODE=rules
expect() {
  local wanted=$1 output
  shift
  output=$(venv/bin/jigu "$@")
  grep -q -- "$wanted" <<<"$output" || { echo "jigu $* did not print $wanted: $output" >&2; exit 1; }
}
expect 计划排好了 demo
expect ✅ chat 明晚7点组会
expect ✅ import "$root/data/timetables/handmade-merged.xlsx" --term-start 2026-09-07 --yes
expect wechat status --json
venv/bin/python -c "import importlib.resources as r; assert any(r.files('jigu.agents').joinpath('prompts').iterdir())"
echo "Jigu works when installed from ${1:-wheel}."
