import { Form } from "../ui/Form";
import { createFirstAccount, signIn } from "./api";
import { Credentials, Door, useLinkToken } from "./Door";

/** `first`: the server has no account yet, and its printed link makes one. */
export function SignIn({ first }: { first: boolean }) {
  const token = useLinkToken();
  return (
    <Door
      title={first ? "Welcome to ViCTer" : "Sign in to ViCTer"}
      about="Find when each character is on screen."
    >
      {first && !token ? (
        <p className="note">
          This server has no account yet. To make the first one, open the link that <code>victer serve</code>{" "}
          printed in its terminal.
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
          <Credentials fresh={first} />
        </Form>
      )}
      {!first && (
        <details className="hint">
          <summary>Can't sign in?</summary>
          Ask your project's owner for an invitation or a reset link. Whoever runs the server can also make a
          reset link, with <code>victer reset-password</code>.
        </details>
      )}
    </Door>
  );
}
