import "./search.css";
import { useQuery } from "@tanstack/react-query";
import { Plus, Search, SearchX, X } from "lucide-react";
import { useState } from "react";
import { Redirect } from "wouter";
import { tinted } from "../../cast/palette";
import { ReelButton } from "../../datasets/ReelButton";
import { For } from "../../team/roles";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuItem } from "../../ui/Menu";
import { Report } from "../../ui/Report";
import { Awaiting, Empty } from "../../ui/status";
import { change, queryString, useParameters, useScope, type Values, wholeNumbers } from "../address";
import { overviewQuery, RESULTS_PER_PAGE, searchQuery } from "../api";
import { CsvLink } from "../parts";
import { Basis, ScopeFields } from "../scope";
import type { CastMember, Question } from "../types";
import { Results } from "./Results";

const ask = (values: Values) => change({ ...values, result: 0 });

export function SearchTab({ project }: { project: number }) {
  const query = useParameters();
  const scope = useScope();
  const overview = useQuery(overviewQuery(project, { reveal: false }));
  if (!overview.data) return <Awaiting queries={[overview]} />;

  const cast = overview.data.characters;
  // An address may outlive a character.
  const named = (side: string) =>
    wholeNumbers(query, side).flatMap((id) => cast.filter((each) => each.id === id));
  const [present, absent] = [named("present"), named("absent")];
  const others = cast.filter((each) => !present.includes(each) && !absent.includes(each));
  const ids = (side: CastMember[]) => side.map(({ id }) => id);
  const shortest = Math.max(0, Number(query.get("shortest")) || 0);
  const question = { ...scope, present: ids(present), absent: ids(absent), shortest };
  const names = (side: CastMember[], word: string) => side.map(({ name }) => name).join(word);
  const title = names(present, " and ") + (absent.length ? ` without ${names(absent, " or ")}` : "");

  return (
    <Report
      title="Search"
      about="Finds where some characters are on screen and others are not, and plays it."
      tools={
        <>
          <ScopeFields project={project} />
          {present.length > 0 && <CsvLink project={project} table="search" query={question} />}
          <For least="annotator">
            {present.length > 0 && <ReelButton project={project} question={question} name={title} />}
          </For>
        </>
      }
    >
      <div className="search-terms" role="search">
        <Side
          label="With"
          chosen={present}
          others={others}
          onChange={(side) => ask({ present: ids(side) })}
        />
        <Side
          label="Without"
          chosen={absent}
          others={others}
          onChange={(side) => ask({ absent: ids(side) })}
        />
        <label>
          <b>At least</b>
          <input
            type="number"
            min={0}
            step="any"
            defaultValue={shortest}
            onChange={({ target }) => ask({ shortest: Math.max(0, Number(target.value)) })}
          />
          seconds
        </label>
      </div>
      {present.length ? (
        <Answer {...{ project, question, title }} />
      ) : (
        <Empty icon={Search} title="Who is on screen?">
          <p>
            {cast.length
              ? "Choose someone under With. Add more to ask for “A and B without C”."
              : "This project has no characters yet. Open a video and name its cast."}
          </p>
        </Empty>
      )}
    </Report>
  );
}

function Side(props: {
  label: string;
  chosen: CastMember[];
  others: CastMember[];
  onChange: (chosen: CastMember[]) => void;
}) {
  const { label, chosen, others, onChange } = props;
  return (
    <div role="group" aria-label={label}>
      <b>{label}</b>
      {chosen.map((character) => (
        <button
          key={character.id}
          className="button searched"
          style={tinted(character)}
          aria-label={`Remove ${character.name}`}
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector<HTMLElement>("[aria-haspopup]")?.focus();
            onChange(chosen.filter((each) => each !== character));
          }}
        >
          <span className="ellipsis">{character.name}</span> <X />
        </button>
      ))}
      <Menu trigger={<IconButton icon={Plus} label={`Add someone to ${label}`} />}>
        {others.map((character) => (
          <MenuItem key={character.id} onSelect={() => onChange([...chosen, character])}>
            {character.name}
          </MenuItem>
        ))}
        {!others.length && <MenuItem disabled>Nobody else</MenuItem>}
      </Menu>
    </div>
  );
}

function Answer({ project, question, title }: { project: number; question: Question; title: string }) {
  const at = (wholeNumbers(useParameters(), "result")[0] ?? 1) - 1;
  const page = Math.floor(at / RESULTS_PER_PAGE) + 1;
  // The last answer is not kept meanwhile, or it would play under the new question.
  const found = useQuery({ ...searchQuery(project, { ...question, page }), placeholderData: undefined });
  const [playing, setPlaying] = useState(false);
  if (!found.data) return <Awaiting queries={[found]} />;
  const { count } = found.data;
  return (
    <>
      {!count ? (
        <Empty icon={SearchX} title="Nothing found">
          <p>There is no stretch with {title}. Ask for fewer characters, or a shorter time.</p>
        </Empty>
      ) : at < count ? (
        <Results found={found.data} {...{ project, title, at, playing, setPlaying }} />
      ) : (
        <Redirect to={location.pathname + queryString({ result: count }, location.search)} replace />
      )}
      <Basis project={project} of={found.data} />
    </>
  );
}
