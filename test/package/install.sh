#!/usr/bin/env bash
# Installs Riplog outside the checkout, as a user would, and tries what was installed.
# Usage: install.sh <absolute path of a tarball, or git URL> [--global [other flags of npm install]]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

npm install --prefix "$work" --engine-strict --prefer-offline --no-audit --no-fund "$@"
project=$work bin=$work/node_modules/.bin
[[ ${2-} != --global ]] || project=$work/lib bin=$work/bin

# A user of the library, compiled against the installed types.
cp "$root/test/client/consumer.ts" "$project/main.mts"
"$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --skipDefaultLibCheck "$project/main.mts"

mkdir home
user=()
if ((EUID == 0)); then
  chown nobody home
  user=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
cd "$project/node_modules/riplog"
"${user[@]}" env -i HOME="$work/home" PATH="$bin:$PATH" bash -c "$(<"$root/test/package/try.sh")"
echo "$* works on Node $(node --version)."
