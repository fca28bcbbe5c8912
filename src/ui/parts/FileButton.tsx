import type { ReactNode } from "react";

interface Props {
  small?: boolean;
  accept?: string;
  onFile: (file: File) => void;
  children: ReactNode;
}

export function FileButton({ small, accept, onFile, children }: Props) {
  return (
    <label className={small ? "button small wraps" : "button"}>
      {children}
      <input
        type="file"
        className="visually-hidden"
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Otherwise, picking the same file again would fire no event.
          target.value = "";
        }}
      />
    </label>
  );
}
