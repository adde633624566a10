import { ChevronLeft, ChevronRight } from "lucide-react";
import { IconButton } from "./IconButton";

/** Pages count from 0. */
export function Pager({
  page,
  pages,
  onTurn,
}: {
  page: number;
  pages: number;
  onTurn: (page: number) => void;
}) {
  if (pages < 2) return null;
  return (
    <div className="pager">
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      />
      <span role="status">
        {page + 1} of {pages}
      </span>
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={page === pages - 1}
        onClick={() => onTurn(page + 1)}
      />
    </div>
  );
}
