/** The words of the first `rip` call in a line of shell. A `<placeholder>` is one word. */
export function wordsOf(line) {
  const call = line.slice(line.search(/(?<![\w./-])rip /)).replace(/<[a-z][^<>]*>/g, "x");
  const words = call.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|[^\s'"|;)>])+|[|;)>]/g);
  const end = words.findIndex((word) => /^([|;)><#]|&&?)$/.test(word));
  return words.slice(1, end < 0 ? undefined : end).map((word) => word.replace(/^(['"])(.*)\1$/s, "$2"));
}
