import "./app.css";
import { useQuery } from "@tanstack/react-query";
import { lazy, useEffect } from "react";
import { Redirect, Route, Switch, useLocation, useRoute } from "wouter";
import { sessionQuery } from "../account/api";
import { SignIn } from "../account/SignIn";
import { openEditors } from "../editing/editors";
import { JobFeed } from "../jobs/JobFeed";
import { ProjectPage } from "../projects/ProjectPage";
import { ProjectsPage } from "../projects/ProjectsPage";
import { Guarded } from "../ui/Guarded";
import { Awaiting, NotFound } from "../ui/status";
import { WorkspacePage } from "../workspace/WorkspacePage";
import { Page } from "./Page";

// React holds a lazy view back for 300 ms when it first opens, so only pages that are seldom seen are lazy.
const JobsPage = lazy(() => import("../jobs/JobsPage"));
const RecognitionPage = lazy(() => import("../recognition/RecognitionPage"));
const TokensPage = lazy(() => import("../tokens/TokensPage"));
const BinPage = lazy(() => import("../team/BinPage"));
const LinkPage = lazy(() => import("../account/LinkPage"));
const RECOGNITION =
  /^\/projects\/(?<project>\d+)\/videos\/(?<video>\d+)\/runs\/(?<run>\d+)\/recognition(?<tab>\/test-set)?\/?$/;

export function App() {
  const session = useQuery(sessionQuery);
  const [, link] = useRoute(/^\/(?<kind>join|reset)\/?$/);
  if (!session.data) return <Awaiting queries={[session]} />;
  if (link?.kind)
    return (
      <Guarded>
        <LinkPage kind={link.kind} />
      </Guarded>
    );
  const { user, needs_first_account } = session.data;
  // Sign-in takes the place of any page, so the address survives it.
  return user ? <Pages user={user.id} /> : <SignIn first={needs_first_account} />;
}

function Pages({ user }: { user: number }) {
  const [path] = useLocation();
  useEffect(() => openEditors(user), [user]);
  return (
    <>
      <Route path={/^\/projects\/(?<project>\d+)/}>
        {({ project }) => <JobFeed project={Number(project)} />}
      </Route>
      <Guarded page={path} frame={(standIn) => <Page>{standIn}</Page>}>
        <Switch>
          <Route path="/" component={ProjectsPage} />
          <Route path="/jobs" component={JobsPage} />
          <Route path="/tokens" component={TokensPage} />
          <Route path="/bin" component={BinPage} />
          <Route path="/welcome">
            <Redirect to="/" replace />
          </Route>
          <Route path={/^\/projects\/(?<project>\d+)(?:\/(?<tab>[a-z-]+))?\/?$/}>
            {({ project, tab }) => <ProjectPage key={project} id={Number(project)} path={tab ?? ""} />}
          </Route>
          <Route path={/^\/projects\/(?<project>\d+)\/videos\/(?<video>\d+)\/?$/}>
            {({ project, video }) => (
              <WorkspacePage key={video} user={user} projectId={Number(project)} videoId={Number(video)} />
            )}
          </Route>
          <Route path={RECOGNITION}>
            {({ project, video, run, tab }) => (
              <RecognitionPage
                key={run}
                projectId={Number(project)}
                videoId={Number(video)}
                runId={Number(run)}
                confirming={Boolean(tab)}
              />
            )}
          </Route>
          <Route>
            <Page title="Not found">
              <NotFound />
            </Page>
          </Route>
        </Switch>
      </Guarded>
    </>
  );
}
