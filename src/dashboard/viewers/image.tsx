import { useEffect, useState } from "react";
import { Empty } from "../ui/loaded.tsx";
import type { Viewed } from "./viewed.ts";

export default function Picture({ blob, title }: Viewed) {
  const [url, setUrl] = useState<string | false>();
  useEffect(() => {
    const made = URL.createObjectURL(blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  if (url === false) return <Empty title="This image could not be read" />;
  return url && <img className="picture" src={url} alt={title} onError={() => setUrl(false)} />;
}
