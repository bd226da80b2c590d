"""alice -> supervisor -> researcher -> search, with nothing of Procura's but its URL."""

import json
import os
from dataclasses import dataclass
from typing import TypedDict

import httpx
import jwt
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

STS = os.environ["STS_URL"]
SUPERVISOR = "spiffe://example.org/agent/supervisor"
RESEARCHER = "spiffe://example.org/agent/researcher"
SEARCH = "spiffe://example.org/tool/search"
JWT_TYPE = "urn:ietf:params:oauth:token-type:jwt"

metadata = httpx.get(f"{STS}/.well-known/oauth-authorization-server").raise_for_status().json()
keys = jwt.PyJWKClient(metadata["jwks_uri"])


def exchange(token: str, svid: str, audience: str) -> str:
    """Trades the token that an agent received for one addressed to the next hop."""
    response = httpx.post(
        metadata["token_endpoint"],
        data={
            "grant_type": "urn:ietf:params:oauth:grant-type:token-exchange",
            "subject_token": token,
            "subject_token_type": JWT_TYPE,
            "actor_token": svid,
            "actor_token_type": JWT_TYPE,
            "audience": audience,
        },
    )
    answer = response.json()
    if response.is_error:
        raise PermissionError(f"{answer['error']}: {answer['error_description']}")
    return answer["access_token"]


def verify(token: str, audience: str, caller: str, scope: str) -> dict:
    """Checks a token offline, and returns who is acting for whom."""
    if jwt.get_unverified_header(token).get("typ") != "at+jwt":
        raise PermissionError("not an access token")
    claims = jwt.decode(
        token,
        keys.get_signing_key_from_jwt(token),
        algorithms=["ES256", "RS256"],
        issuer=STS,
        audience=audience,
        options={"require": ["exp", "sub", "act"]},
    )
    chain, act = [], claims["act"]
    while act:
        chain.append(act["sub"])
        act = act.get("act")
    scopes = claims.get("scope", "").split()
    if chain[0] != caller or scope not in scopes:
        raise PermissionError(f"{chain[0]} may not do this")
    return {"principal": claims["sub"], "chain": chain, "scopes": scopes}


def search(query: str, token: str) -> dict:
    """The tool. In a deployment it is a service of its own, and the token arrives as a header."""
    return {"query": query, **verify(token, SEARCH, caller=RESEARCHER, scope="search:read")}


class State(TypedDict, total=False):
    query: str
    result: dict


@dataclass
class Credentials:
    """The current token travels here, because a checkpointer would save anything in the state."""

    token: str


def supervisor(state: State, runtime: Runtime[Credentials]) -> State:
    credentials = runtime.context
    credentials.token = exchange(credentials.token, os.environ["SUPERVISOR_SVID"], RESEARCHER)
    return {}


def researcher(state: State, runtime: Runtime[Credentials]) -> State:
    received = runtime.context.token
    verify(received, RESEARCHER, caller=SUPERVISOR, scope="search:read")
    token = exchange(received, os.environ["RESEARCHER_SVID"], SEARCH)
    return {"result": search(state["query"], token)}


builder = StateGraph(State, context_schema=Credentials)
builder.add_sequence([supervisor, researcher])
builder.add_edge(START, "supervisor")
builder.add_edge("researcher", END)
graph = builder.compile()

if __name__ == "__main__":
    final = graph.invoke({"query": "token exchange"}, context=Credentials(os.environ["USER_TOKEN"]))
    print(json.dumps(final["result"], indent=2))
