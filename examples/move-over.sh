#!/usr/bin/env bash
# Copies your artifacts from another server to the one that `rip` is set to: texts and files with their versions,
# and tables with their rows. It only reads the other server, and a second run copies only what is missing.
#
#   bash move-over.sh https://api.tokenrip.com
#
# It needs jq, and an account that has a key at both servers.
set -uo pipefail

from=${1:?Give the URL of the server to copy from.}
# Each server must get its own key, which rip chooses by the URL.
unset TOKENRIP_API_KEY TOKENRIP_RUN_ID
export TOKENRIP_OUTPUT=json
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

old() { TOKENRIP_API_URL=$from rip "$@" </dev/null; }
field() { jq -r ".data | ($1) // empty" "$work/artifact"; }

copy_table() {
  local schema after=""
  schema=$(field '.metadata.schema | map({name, type, values, unique} | with_entries(select(.value))) | tojson')
  new=$(rip artifact publish --type table --schema="$schema" "${naming[@]}" --key="move-$id" | jq -r .data.id)
  while :; do
    old table rows "$id" --limit 200 ${after:+--after="$after"} >"$work/page"
    jq '[.data.rows[].data]' "$work/page" >"$work/rows"
    if [ "$(jq length "$work/rows")" -gt 0 ]; then
      rip table append "$new" --file "$work/rows" --key="move-$id-after-$after" >/dev/null
    fi
    after=$(jq -r '.data.nextCursor // empty' "$work/page")
    [ -n "$after" ] || break
  done
}

copy_versions() {
  local version mime note verb=publish format=(--type="$type")
  old artifact versions "$id" |
    jq -r '.data | sort_by(.version)[] | select(.redactedAt | not)
      | "\(.id) \(.mimeType // "application/octet-stream" | gsub(" "; "")) \(.description // "" | gsub("\\s"; " "))"' >"$work/versions"
  while read -r version mime note; do
    [ "$type" != file ] || { verb=upload format=(--mime="$mime"); }
    old artifact cat "$id" --version="$version" >"$work/content"
    if [ -z "$new" ]; then
      new=$(rip artifact $verb "$work/content" "${format[@]}" "${naming[@]}" --key="move-$version" | jq -r .data.id)
    else
      rip artifact update "$new" "$work/content" "${format[@]}" ${note:+--description="$note"} --key="move-$version" >/dev/null
    fi
  done <"$work/versions"
}

copy() {
  old artifact get "$id" >"$work/artifact"
  new="" type=$(field .type) alias=$(field .alias) description=$(field .description)
  # What the other server does not call open stays closed.
  naming=(
    --title="$(field '.title // "Untitled"')" ${alias:+--alias="$alias"}
    --visibility="$(field '.visibility // "private"')"
    --metadata="$(field '(if .type == "table" then del(.metadata.schema) else . end).metadata // {} | tojson')"
  )
  if [ "$type" = table ]; then copy_table; else copy_versions; fi
  [ -n "$new" ]
  [ -z "$description" ] || rip artifact patch "$new" --description="$description" --key="move-$id-description" >/dev/null
  [ "$(field .state)" != archived ] || rip artifact archive "$new" --key="move-$id-archive" >/dev/null
  echo "$id $new"
}

# The whole list is read first, since a change to an artifact moves it in the list.
cursor=""
while :; do
  old artifact list --include-archived --limit 1000 ${cursor:+--cursor="$cursor"} >"$work/page" || exit 1
  jq -r '.data[].id' "$work/page" >>"$work/ids"
  cursor=$(jq -r '.data[-1].nextCursor // empty' "$work/page")
  [ -n "$cursor" ] || break
done

copied=0
while read -r id; do
  # Inside an `if`, bash would go on past a step that fails.
  (set -e; copy) </dev/null
  if [ $? = 0 ]; then copied=$((copied + 1)); else echo "$id was not copied whole." >&2; fi
done <"$work/ids"

# A server may cut its list short without saying so.
total=$(old artifact stats | jq .data.artifactCount)
echo "Copied $copied of $total artifacts." >&2
[ "$copied" = "$total" ]
