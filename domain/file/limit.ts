import { invalid } from "../errors.ts";
import { type Limits, limitSettings } from "../settings.ts";

export const pastUploadLimit = ({ uploadBytes }: Pick<Limits, "uploadBytes">) =>
  invalid(
    "file",
    `is past the limit of ${uploadBytes} bytes (${limitSettings.uploadBytes.variable})`,
    "PAYLOAD_TOO_LARGE",
  );
