# Run by install.sh, in the installed package's directory and never as root.
set -euo pipefail
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR

mkfifo ~/welcome
RIPLOG_LOG_LEVEL=warn rip serve --port 0 >~/welcome &
server=$!
trap 'kill $server && wait $server' EXIT
exec 3<~/welcome
read -r _ _ _ url <&3
export TOKENRIP_API_URL=$url

# The README's job, and a starter, which is found through the link that npm made.
job=$(sed -n '/^rip account create/,/^```/p' README.md | sed '$d')
bash -euo pipefail -c "$job" >~/job
grep -q '"command":"explain".*"blockers":\[\]' ~/job
rip agent install research-desk >/dev/null

# The dashboard's page, all that it names, and all that its script imports.
page=$(curl -fsS "$url/")
script=$(curl -fsS --compressed "$url$(grep -oP '<script [^>]*src="\K[^"]+' <<<"$page")")
named=$(grep -oP '(src|href)="\K/[^"]+' <<<"$page")
imported=$(grep -oP '"\./\Khashed/[^"]+' <<<"$script" | sort -u | sed 's|^|/dashboard/|')
for path in $named $imported /for-ai/surfaces.md /surface/lib/react.js; do curl -fsS -o /dev/null "$url$path"; done

# Every part that is loaded only on demand finds its packages.
node --input-type=module -e 'for (const part of process.argv.slice(1)) await import(part)' ./dist/*-????????.js

key=$(rip account create --alias library | jq -r .data.apiKey)
TOKENRIP_API_KEY=$key node ../../main.mjs | jq -e '.text == "# Hello" and .watched and .missing' >/dev/null
