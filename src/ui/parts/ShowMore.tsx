import { count } from "../../model/words.ts";

/** Ends a list that is shown a page at a time, while any of it is left. */
export const ShowMore = ({
  left,
  className = "link",
  onClick,
}: {
  left: number;
  className?: string;
  onClick: () => void;
}) =>
  left > 0 && (
    <button className={className} onClick={onClick}>
      Show more ({count(left)} left)
    </button>
  );
