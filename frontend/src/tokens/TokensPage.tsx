import "../datasets/datasets.css";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { BookOpen, KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { cache } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { components } from "../api/schema";
import { Page } from "../app/Page";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { moment } from "../ui/format";
import { Confirm, NamePrompt } from "../ui/prompts";
import { Report } from "../ui/Report";
import { Awaiting, Empty } from "../ui/status";

const tokensQuery = queryOptions({
  queryKey: ["tokens"],
  queryFn: () => allPages((query) => api.GET("/api/tokens/", { params: { query } })),
});

export default function TokensPage() {
  const tokens = useQuery(tokensQuery);
  const [naming, setNaming] = useState(false);
  const [secret, setSecret] = useState("");

  async function create(name: string): Promise<void> {
    const made = await body(api.POST("/api/tokens/", { body: { name } }));
    await cache.invalidateQueries(tokensQuery);
    setSecret(made.secret);
  }

  return (
    <Page title="API tokens">
      <Report
        title="API tokens"
        about="A token lets a script work in your projects as you. Keep it like a password."
        tools={
          <>
            <a className="button" href="/api/docs/" target="_blank">
              <BookOpen /> API reference
            </a>
            <button className="button primary" onClick={() => setNaming(true)}>
              <Plus /> New token
            </button>
          </>
        }
      >
        {!tokens.data ? (
          <Awaiting queries={[tokens]} />
        ) : tokens.data.length ? (
          <ul className="file-rows">
            {tokens.data.map((token) => (
              <TokenRow key={token.id} token={token} />
            ))}
          </ul>
        ) : (
          <Empty icon={KeyRound} title="No tokens yet">
            <p>Choose New token, and name it after the script or the computer that will use it.</p>
          </Empty>
        )}
      </Report>
      {naming ? (
        <NamePrompt title="New token" submit="Create" onSubmit={create} onClose={() => setNaming(false)} />
      ) : (
        secret && <Secret secret={secret} onClose={() => setSecret("")} />
      )}
    </Page>
  );
}

function TokenRow({ token: { id, name, created_at, used_on } }: { token: components["schemas"]["Token"] }) {
  const [revoking, setRevoking] = useState(false);
  async function revoke(): Promise<void> {
    await api.DELETE("/api/tokens/{id}/", byId(id));
    await cache.invalidateQueries(tokensQuery);
  }
  return (
    <li className="file-row" aria-label={name}>
      <KeyRound />
      <div>
        <b className="ellipsis">{name}</b>
        <small>
          Made {moment(created_at)} · {used_on ? `Last used on ${used_on}` : "Never used"}
        </small>
      </div>
      <button className="button" onClick={() => setRevoking(true)}>
        Revoke
      </button>
      {revoking && (
        <Confirm
          title={`Revoke “${name}”?`}
          description="Scripts that use it stop working."
          submit="Revoke"
          danger
          onConfirm={revoke}
          onClose={() => setRevoking(false)}
        />
      )}
    </li>
  );
}

function Secret({ secret, onClose }: { secret: string; onClose: () => void }) {
  return (
    <Dialog title="Your new token" description="Copy it now: it is shown only this once." onClose={onClose}>
      <CopyField label="Token" value={secret} />
      <p className="hint">
        Send it with each request as <code>Authorization: Bearer TOKEN</code>.
      </p>
      <footer>
        <button className="button" onClick={onClose}>
          Done
        </button>
      </footer>
    </Dialog>
  );
}
