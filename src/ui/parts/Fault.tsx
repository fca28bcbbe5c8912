/** Why the last thing that the user tried did not work, where they tried it. */
export const Fault = ({ text }: { text?: string }) =>
  text && (
    <p className="callout fault" data-status="error" role="alert">
      {text}
    </p>
  );
