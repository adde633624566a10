/** What the pages before signing in have in common. */

import "./account.css";
import type { ReactNode } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import logo from "../ui/logo.svg";

/** A link's secret follows the #, and so reaches no server's log. */
export const useLinkToken = () => useLocationProperty(() => location.hash.slice(1));

export function Door({ title, about, children }: { title: string; about: string; children?: ReactNode }) {
  return (
    <main className="sign-in">
      <title>{title}</title>
      <div>
        <img src={logo} alt="" />
        <h1>{title}</h1>
        <p className="muted">{about}</p>
        {children}
      </div>
    </main>
  );
}

export function Credentials({ fresh }: { fresh: boolean }) {
  return (
    <>
      <label className="field">
        Username
        <input name="username" required autoFocus autoComplete="username" autoCapitalize="none" />
      </label>
      <PasswordField label="Password" fresh={fresh} />
    </>
  );
}

export function PasswordField({
  label,
  name = "password",
  fresh,
}: {
  label: string;
  name?: string;
  fresh: boolean;
}) {
  return (
    <label className="field">
      {label}
      <input
        name={name}
        type="password"
        required
        placeholder={fresh ? "At least 8 characters" : undefined}
        autoComplete={fresh ? "new-password" : "current-password"}
      />
    </label>
  );
}
