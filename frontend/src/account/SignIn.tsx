import "./account.css";
import { useLocationProperty } from "wouter/use-browser-location";
import { Form } from "../ui/Form";
import logo from "../ui/logo.svg";
import { createFirstAccount, signIn } from "./api";

/** `first`: the server has no account yet, and its printed link makes one. */
export function SignIn({ first }: { first: boolean }) {
  const token = useLocationProperty(() => location.hash.slice(1));
  return (
    <main className="sign-in">
      <title>{first ? "Welcome · ViCTer" : "Sign in · ViCTer"}</title>
      <div>
        <img src={logo} alt="" />
        <h1>{first ? "Welcome to ViCTer" : "Sign in to ViCTer"}</h1>
        <p className="muted">Find when each character is on screen.</p>
        {first && !token ? (
          <p className="note">
            This server has no account yet. To make the first one, open the link that{" "}
            <code>victer serve</code> printed in its terminal.
          </p>
        ) : (
          <Form
            submit={first ? "Create the first account" : "Sign in"}
            onSubmit={(field) =>
              first
                ? createFirstAccount(token, field("username"), field("password"))
                : signIn(field("username"), field("password"))
            }
          >
            <label className="field">
              Username
              <input name="username" required autoFocus autoComplete="username" autoCapitalize="none" />
            </label>
            <label className="field">
              Password
              <input
                name="password"
                type="password"
                required
                autoComplete={first ? "new-password" : "current-password"}
              />
            </label>
          </Form>
        )}
      </div>
    </main>
  );
}
