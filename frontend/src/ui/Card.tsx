import "./card.css";
import type { ReactNode } from "react";
import { Link } from "wouter";

interface Props {
  name: string;
  href?: string;
  picture: ReactNode;
  menu: ReactNode;
  children?: ReactNode;
}

export function Card({ name, href, picture, menu, children }: Props) {
  return (
    <li className="card" aria-label={name}>
      <div className="card-picture">{picture}</div>
      <div className="card-text">
        <h2 className="ellipsis" title={name}>
          {href ? <Link href={href}>{name}</Link> : name}
        </h2>
        <p className="muted">{children}</p>
      </div>
      {menu}
    </li>
  );
}
