// Preloaded into a process, it ends that process's stderr with its peak resident memory, in KiB.
process.on("exit", () => console.error(process.resourceUsage().maxRSS));
