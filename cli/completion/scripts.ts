/** Each asks `rip completion words` at every Tab, so it never goes stale, and offers files when told nothing. */
export const SCRIPTS = {
  bash: `_rip() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("\${word%%$'\\t'*}"); done < <(
    rip completion words -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null
  )
}
complete -o default -F _rip rip
`,
  zsh: `#compdef rip
_rip() {
  local -a found
  found=(\${(f)"$(rip completion words -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    found=("\${(@)found/$'\\t'/:}")
    _describe rip found
  else
    _files
  fi
}
if [[ $funcstack[1] == _rip ]]; then _rip; else compdef _rip rip; fi
`,
  fish: `function __rip_complete
    set -l typed (commandline -opc)
    set -l current (commandline -ct)
    set -l found (rip completion words -- $typed[2..] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c rip -f -a '(__rip_complete)'
`,
};
