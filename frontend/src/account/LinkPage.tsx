/** The pages that invitations and reset links lead to. */

import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api, body } from "../api/client";
import { ApiError } from "../api/errors";
import { projectPath } from "../app/paths";
import { ROLES } from "../team/roles";
import { Form } from "../ui/Form";
import { Awaiting } from "../ui/status";
import { sessionChanged, sessionQuery, signIn, signOut } from "./api";
import { Credentials, Door, PasswordField, useLinkToken } from "./Door";

export default function LinkPage({ kind }: { kind: string }) {
  const token = useLinkToken();
  if (!token)
    return <DeadLink why="The end of the link is missing. Copy all of it, with what follows the #." />;
  return kind === "join" ? <Join key={token} token={token} /> : <Reset key={token} token={token} />;
}

function DeadLink({ why }: { why: string }) {
  return (
    <Door title="This link doesn't work" about={why}>
      <Link className="button" href="/">
        Go to ViCTer
      </Link>
    </Door>
  );
}

/** Asked once, since using the link may end it. */
function useAbout<About>(token: string, queryFn: () => Promise<About>) {
  return useQuery({ queryKey: ["link", location.pathname, token], queryFn, staleTime: "static", gcTime: 0 });
}

function Unopened({ about }: { about: UseQueryResult }) {
  const { error } = about;
  const refused = error instanceof ApiError && !error.passing;
  return refused ? <DeadLink why={error.message} /> : <Awaiting queries={[about]} />;
}

function Join({ token }: { token: string }) {
  const user = useQuery(sessionQuery).data?.user;
  const [known, setKnown] = useState(false);
  const about = useAbout(token, () => body(api.POST("/api/join/about/", { body: { token } })));
  const { data } = about;
  if (!data) return <Unopened about={about} />;

  const join = async (field: (name: string) => string) => {
    const account = { username: field("username"), password: field("password") };
    if (!user && known) await signIn(account.username, account.password);
    if (user || known) await api.POST("/api/join/", { body: { token } });
    else await api.POST("/api/join/account/", { body: { token, ...account } });
    await sessionChanged();
    navigate(projectPath(data.project), { replace: true });
  };
  const submit = known ? "Sign in and join" : "Make an account and join";
  return (
    <Door
      title={`Join ${data.project_name}`}
      about={`${data.author} has invited you. Your role: ${ROLES[data.role].title.toLowerCase()}.`}
    >
      <Form submit={user ? `Join as ${user.username}` : submit} onSubmit={join}>
        {!user && <Credentials fresh={!known} />}
      </Form>
      <button className="button quiet" onClick={() => (user ? void signOut() : setKnown(!known))}>
        {user ? "Use another account" : known ? "I am new here" : "I have an account already"}
      </button>
    </Door>
  );
}

function Reset({ token }: { token: string }) {
  const about = useAbout(token, () => body(api.POST("/api/reset/about/", { body: { token } })));
  const { data } = about;
  if (!data) return <Unopened about={about} />;

  const reset = async (field: (name: string) => string) => {
    await api.POST("/api/reset/", { body: { token, password: field("password") } });
    await sessionChanged();
    navigate("/", { replace: true });
  };
  return (
    <Door
      title="Choose a new password"
      about={`It is for ${data.username}, whose other sessions and tokens will end.`}
    >
      <Form submit="Set it and sign in" onSubmit={reset}>
        <input hidden readOnly autoComplete="username" value={data.username} />
        <PasswordField label="New password" fresh />
      </Form>
    </Door>
  );
}
