"""Schemathesis against the app itself, on every route that the schema lists."""

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.victer_web.test_urls import ask, requests  # noqa: F401 (a fixture)

EXAMPLES = {GenerationMode.POSITIVE: 4, GenerationMode.NEGATIVE: 2}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]

schemathesis.serializer.alias("application/offset+octet-stream", "application/octet-stream")


def with_real_ids(value, ids):
    """A made-up id would only ever be answered with 404."""
    if isinstance(value, list):
        return [with_real_ids(each, ids) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: ids[key] if key in ids and type(each) is int else with_real_ids(each, ids)
        for key, each in value.items()
    }


def fuzz(client, operation, mode, path_ids, ids):
    @settings(max_examples=EXAMPLES[mode], phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode))
    def attempt(case):
        case.path_parameters = (case.path_parameters or {}) | path_ids
        case.query, case.body = with_real_ids(case.query, ids), with_real_ids(case.body, ids)
        cookies = dict(client.cookies)
        case.call_and_validate(checks=CHECKS, cookies=cookies, headers={"X-CSRFToken": cookies["csrftoken"]})

    attempt()


def test_no_request_gets_a_server_error_or_an_answer_that_the_schema_rules_out(
    requests,  # noqa: F811
    teammate,
    outsider,
    project,
    video,
    admiral,
):
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_asgi("/api/schema/", teammate.app, config=config)
    waiting = {
        f"{each.ok().method.upper()} {each.ok().path[5:]}": each.ok() for each in schema.get_all_operations()
    }
    operations, truth = dict(waiting), video.truth.pk
    ids = {
        "project": project.pk,
        "video": video.pk,
        "character": admiral.pk,
        "timeline": truth,
        "truth": truth,
    }

    served = 0
    for route, pk, options in requests:
        operation, path_ids = operations[route], {} if pk is None else {"id": pk}
        answer = ask(teammate, route, pk, **options)
        operation.Case(path_parameters=path_ids).validate_response(answer, checks=CHECKS)
        served += answer.is_success
        if waiting.pop(route, None):
            for mode in modes(operation):
                fuzz(teammate, operation, mode, path_ids, ids)
    # What is generated may spoil a later request, but must leave a project to ask about.
    assert served > 0.9 * len(requests)
    # Those outside any project. One signs its sender out, so that goes last.
    for route in sorted(waiting, key="DELETE session/".__eq__):
        for mode in modes(waiting[route]):
            fuzz(outsider, waiting[route], mode, {}, ids)


def modes(operation):
    """A route that takes nothing but its id has nothing to get wrong."""
    return EXAMPLES if operation.body or operation.query or operation.headers else []
