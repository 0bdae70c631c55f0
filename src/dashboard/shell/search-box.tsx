import { Search } from "lucide-react";
import { useEffect, useRef } from "react";
import { useLocation } from "wouter";

export function SearchBox() {
  const [, navigate] = useLocation();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      if (event.key !== "/" || document.activeElement?.matches("input, textarea, select")) return;
      event.preventDefault();
      input.current?.select();
    }
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  return (
    <search className="search-box">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          navigate(`/operator/search?${new URLSearchParams({ q: input.current?.value ?? "" })}`);
        }}
      >
        <Search />
        <input
          ref={input}
          type="search"
          aria-label="Search"
          aria-keyshortcuts="/"
          placeholder="Search"
          required
        />
        <kbd aria-hidden>/</kbd>
      </form>
    </search>
  );
}
