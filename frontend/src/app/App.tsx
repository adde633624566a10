import "./app.css";
import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useEffect } from "react";
import { Redirect, Route, Switch, useRoute } from "wouter";
import { sessionQuery } from "../account/api";
import { SignIn } from "../account/SignIn";
import { openEditors } from "../editing/editors";
import { JobFeed } from "../jobs/JobFeed";
import { ProjectPage } from "../projects/ProjectPage";
import { ProjectsPage } from "../projects/ProjectsPage";
import { Awaiting, Loading, NotFound } from "../ui/status";
import { WorkspacePage } from "../workspace/WorkspacePage";
import { Page } from "./Page";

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
      <Suspense fallback={<Loading />}>
        <LinkPage kind={link.kind} />
      </Suspense>
    );
  const { user, needs_first_account } = session.data;
  // Sign-in takes the place of any page, so the address survives it.
  return user ? <Pages user={user.id} /> : <SignIn first={needs_first_account} />;
}

function Pages({ user }: { user: number }) {
  useEffect(() => openEditors(user), [user]);
  return (
    <>
      <Route path={/^\/projects\/(?<project>\d+)/}>
        {({ project }) => <JobFeed project={Number(project)} />}
      </Route>
      <Switch>
        <Route path="/" component={ProjectsPage} />
        <Route path="/jobs">
          <Suspense fallback={<Loading />}>
            <JobsPage />
          </Suspense>
        </Route>
        <Route path="/tokens">
          <Suspense fallback={<Loading />}>
            <TokensPage />
          </Suspense>
        </Route>
        <Route path="/bin">
          <Suspense fallback={<Loading />}>
            <BinPage />
          </Suspense>
        </Route>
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
            <Suspense fallback={<Loading />}>
              <RecognitionPage
                key={run}
                projectId={Number(project)}
                videoId={Number(video)}
                runId={Number(run)}
                confirming={Boolean(tab)}
              />
            </Suspense>
          )}
        </Route>
        <Route>
          <Page title="Not found">
            <NotFound />
          </Page>
        </Route>
      </Switch>
    </>
  );
}
