import { AsyncResource } from 'node:async_hooks'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { inspect } from 'node:util'
import { AgentError, createAgent, ExchangeRefusedError } from '@procura/agent'
import { unfoldAct } from '@procura/chain'
import { decodeJwt } from 'jose'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../support/cli.ts'
import { noDatabase } from '../support/database.ts'
import { serveJson, serveListener } from '../support/json-server.ts'
import { RESEARCHER, SEARCH, SUPERVISOR, WRITER } from '../support/names.ts'
import { createSigner } from '../support/signer.ts'
import { startWorld } from '../support/world.ts'

/** An agent on a real service, and a tool that answers with what it was sent. */
async function setUp(options = {}) {
  const calls = []
  const tool = { status: () => 200 }
  tool.url = await serveListener(async (request, response) => {
    const { authorization, ...headers } = request.headers
    const claims = authorization && decodeJwt(authorization.slice('Bearer '.length))
    calls.push({ method: request.method, claims, headers, body: await text(request) })
    const location = new URL(request.url, tool.url).searchParams.get('to')
    response
      .writeHead(location ? 307 : tool.status(), location ? { location } : {})
      .end(JSON.stringify(claims ?? null))
  })
  const world = await startWorld((registry) => registry.workloads[0].delegatesTo.push(tool.url))
  const svids = []
  const agentFor = (id, more) =>
    createAgent({
      issuer: world.issuer,
      credential: async () => svids[svids.push(await world.svid(id)) - 1],
      now: world.clock.now,
      ...more,
    })
  const agent = agentFor(SUPERVISOR, {
    targets: { [`${tool.url}/research`]: RESEARCHER, [`${tool.url}/research/write/`]: WRITER },
    ...options,
  })
  const user = await world.userToken()
  const asAlice = (work) => agent.actFor(user, work)
  const exchanges = async () =>
    (await world.records()).filter(({ type }) => type === 'token.exchange').length
  return { world, tool, calls, svids, agentFor, agent, user, asAlice, exchanges }
}
const jsonOf = async (response) => (await response).json()

describe.skipIf(noDatabase)('fetch', () => {
  test('sends the request as given, with a token for the current user', async () => {
    const { agent, asAlice, tool, calls } = await setUp()
    const url = `${tool.url}/research`
    const init = {
      method: 'POST',
      body: 'hello',
      headers: { 'X-Trace': 't', Authorization: 'Bearer stale' },
    }
    await asAlice(() => agent.fetch(url, init))
    await asAlice(() => agent.fetch(new Request(url, init)))
    await asAlice(() => agent.fetch(url, new Request(url, init)))
    await asAlice(() => agent.fetch(new URL(url), { ...init, headers: new Headers(init.headers) }))
    expect(calls).toMatchObject(
      Array(4).fill({
        method: 'POST',
        body: 'hello',
        headers: { 'x-trace': 't' },
        claims: { sub: 'alice', aud: RESEARCHER, act: { sub: SUPERVISOR } },
      }),
    )
  })

  test('the audience is that of the longest base URL, else the origin', async () => {
    const { agent, asAlice, tool } = await setUp()
    for (const [path, aud] of [
      ['/research?q=1', RESEARCHER],
      ['/research/write', WRITER],
      ['/researchers', tool.url],
      ['/research/../other', tool.url],
    ]) {
      expect((await asAlice(() => jsonOf(agent.fetch(tool.url + path)))).aud).toBe(aud)
    }
  })

  test('a URL that nobody named gets no token, and no request', async () => {
    const { agent, asAlice } = await setUp()
    const { url, requests } = await serveJson()
    await expect(asAlice(() => agent.fetch(`${url}/research`))).rejects.toMatchObject({
      code: 'exchange_refused',
      error: 'invalid_target',
    })
    expect(requests).toEqual([])
  })

  test('a redirect to another origin does not take the token along', async () => {
    const { agent, asAlice, tool } = await setUp()
    const other = await serveListener((request, response) =>
      response.end(JSON.stringify(request.headers)),
    )
    expect(
      await asAlice(() => jsonOf(agent.fetch(`${tool.url}/research?to=${other}`))),
    ).not.toHaveProperty('authorization')
    expect(
      await asAlice(() => jsonOf(agent.fetch(`${tool.url}/research?to=/research/moved`))),
    ).toMatchObject({ sub: 'alice' })
  })

  test('after a 401 the token is dropped; only a GET with a kept token is sent again', async () => {
    const { agent, asAlice, tool, calls } = await setUp()
    const call = async (method) => (await asAlice(() => agent.fetch(tool.url, { method }))).status
    const sent = () => calls.splice(0).map(({ claims }) => claims.jti)
    await call('GET')
    const [first] = sent()
    tool.status = () => (calls.at(-1).claims.jti === first ? 401 : 200)
    expect(await call('GET')).toBe(200)
    const [, second] = sent()
    tool.status = () => 401
    expect([await call('POST'), sent()]).toEqual([401, [second]])
    expect([await call('GET'), sent().filter((jti) => jti !== second).length]).toEqual([401, 1])
  })

  test('aborting one call leaves the exchange that it shares', async () => {
    const { agent, asAlice, tool, exchanges } = await setUp()
    const controller = new AbortController()
    const [aborted, other] = asAlice(() => [
      agent.fetch(tool.url, { signal: controller.signal }),
      agent.fetch(tool.url),
    ])
    controller.abort()
    await expect(aborted).rejects.toMatchObject({ name: 'AbortError' })
    expect([(await other).status, await exchanges()]).toEqual([200, 1])
  })
})

describe.skipIf(noDatabase)('the current user', () => {
  test('follows timers and awaits, and never crosses between concurrent requests', async () => {
    const { agent, world, tool } = await setUp()
    const users = Array.from({ length: 40 }, (_, n) => `user-${n}`)
    const seen = await Promise.all(
      users.map(async (sub, n) =>
        agent.actFor(await world.userToken({ sub }), async () => {
          await sleep((n * 7) % 13)
          const first = await jsonOf(agent.fetch(tool.url))
          const second = await new Promise((resolve) =>
            setImmediate(() => resolve(jsonOf(agent.fetch(tool.url)))),
          )
          return [first.sub, second.sub]
        }),
      ),
    )
    expect(seen).toEqual(users.map((sub) => [sub, sub]))
    await expect(agent.fetch(tool.url)).rejects.toMatchObject({
      name: 'AgentError',
      code: 'no_delegation',
    })
  })

  test('ends with its work, so a pooled connection cannot lend it to the next user', async () => {
    const { agent, asAlice, world, tool } = await setUp()
    // Like a client library's socket, this runs callbacks in the context that first used it.
    let pool
    const query = (callback) => (pool ??= new AsyncResource('pool')).runInAsyncScope(callback)
    const whoAmI = async ({ fetch }) => (await jsonOf(query(() => fetch(tool.url)))).sub
    expect(await asAlice(() => whoAmI(agent))).toBe('alice')
    await agent.actFor(await world.userToken({ sub: 'bob' }), async () => {
      await expect(whoAmI(agent)).rejects.toMatchObject({
        code: 'no_delegation',
        message: expect.stringContaining('has ended'),
      })
      expect(await whoAmI(agent.pin())).toBe('bob')
    })
  })

  test('stays with a generator, whoever iterates it', async () => {
    const { agent, agentFor, asAlice, world } = await setUp()
    const researcher = agentFor(RESEARCHER)
    const outcome = (pending) =>
      pending.then(
        ({ accessToken }) => decodeJwt(accessToken).sub,
        ({ code }) => code,
      )
    async function* steps() {
      yield [await outcome(agent.token(WRITER)), await outcome(researcher.token(SEARCH))]
    }
    const [own, handedOff] = [asAlice(steps), await asAlice(() => agent.handOff(researcher, steps))]
    await agent.actFor(await world.userToken({ sub: 'bob' }), async () => {
      expect((await own.next()).value).toEqual(['alice', 'no_delegation'])
      expect((await handedOff.next()).value).toEqual(['no_delegation', 'alice'])
    })
  })

  test('belongs to one agent; a hand-off adds the next, and the first stands aside', async () => {
    const { agent, agentFor, asAlice } = await setUp()
    const researcher = agentFor(RESEARCHER)
    await expect(asAlice(() => researcher.token(SEARCH))).rejects.toMatchObject({
      code: 'no_delegation',
    })
    await asAlice(async () => {
      const { accessToken, scopes } = await agent.handOff(
        researcher,
        () => researcher.token(SEARCH),
        { scopes: ['docs:read'] },
      )
      expect([unfoldAct(decodeJwt(accessToken).act), scopes]).toEqual([
        [RESEARCHER, SUPERVISOR],
        ['docs:read'],
      ])
      await expect(agent.handOff(researcher, () => agent.token(WRITER))).rejects.toMatchObject({
        code: 'no_delegation',
      })
      await agent.token(WRITER)
    })
  })

  test('is in nothing that a framework could save or log', async () => {
    const { agent, asAlice } = await setUp()
    const token = await asAlice(() => agent.token(RESEARCHER))
    const error = await asAlice(() => agent.token(SEARCH)).catch((error) => error)
    expect(token.accessToken).toMatch(/^eyJ/)
    expect(
      asAlice(
        () => inspect([agent, error, token], { depth: 9 }) + JSON.stringify([agent, error, token]),
      ),
    ).not.toContain('eyJ')
  })
})

describe.skipIf(noDatabase)('the cache', () => {
  test('100 identical calls make one exchange; any difference makes another', async () => {
    const { agent, agentFor, asAlice, world, user, exchanges } = await setUp()
    const tokens = await asAlice(() =>
      Promise.all(Array.from({ length: 100 }, () => agent.token(RESEARCHER))),
    )
    expect([new Set(tokens).size, await exchanges()]).toEqual([1, 1])

    const twin = agentFor(SUPERVISOR)
    const variations = [
      async () =>
        agent.actFor(await world.userToken({ sub: 'bob' }), () => agent.token(RESEARCHER)),
      () => twin.actFor(user, () => twin.token(RESEARCHER)),
      () => agent.token(WRITER),
      ...[
        { scopes: ['docs:read', 'search:read'] },
        { scopes: ['docs:read'] },
        { resources: ['a'] },
        { resources: [] },
        { audiences: [SEARCH] },
        { classifications: [] },
        { remainingDepth: 0 },
        { redelegable: false },
      ].map((narrowing) => () => agent.token(RESEARCHER, narrowing)),
    ]
    for (const variation of variations) await asAlice(variation)
    await asAlice(() => agent.token(RESEARCHER, { scopes: ['search:read', 'docs:read'] }))
    expect(await exchanges()).toBe(1 + variations.length)
  })

  test('a token is renewed before it runs out, and the SVID at half its life', async () => {
    const { agent, asAlice, world, svids } = await setUp()
    const token = () => asAlice(() => agent.token(RESEARCHER))
    const first = await token()
    world.clock.advance(148)
    expect([await token(), svids.length]).toEqual([first, 1])
    world.clock.advance(2)
    expect((await token()).expiresAt).toBe(first.expiresAt + 150_000)
    expect(svids).toHaveLength(2)
  })

  test('it is bounded', async () => {
    const { agent, asAlice } = await setUp({ cacheSize: 4 })
    const token = (name) => asAlice(() => agent.token(RESEARCHER, { resources: [name] }))
    const first = await token('first')
    for (const name of 'abcd') await token(name)
    expect(await token('first')).not.toBe(first)
  })

  test('a narrowing that would be lost is an error', async () => {
    const { agent, asAlice } = await setUp()
    for (const narrowing of [
      { scope: ['docs:read'] },
      { scopes: [] },
      { scopes: 'docs:read' },
      { resources: undefined },
      Promise.resolve({}),
      true,
    ]) {
      await expect(asAlice(() => agent.token(RESEARCHER, narrowing))).rejects.toThrow(TypeError)
    }
  })
})

describe.skipIf(noDatabase)('failures', () => {
  /** A `fetch` that fails in these ways before it reaches the service. */
  function failing(...failures) {
    const flaky = (...request) => {
      flaky.count += 1
      return failures.shift()?.() ?? fetch(...request)
    }
    return Object.assign(flaky, { count: 0 })
  }
  const status = (code, headers) => () =>
    Promise.resolve(new Response('<html>', { status: code, headers }))
  const reset = () => Promise.reject(new TypeError('fetch failed'))

  test('a refusal is typed, final, and not kept', async () => {
    const { agent, asAlice, world, exchanges } = await setUp()
    const error = await asAlice(() => agent.token(SEARCH)).catch((error) => error)
    expect(error).toBeInstanceOf(ExchangeRefusedError)
    expect(error).toBeInstanceOf(AgentError)
    expect(error).toMatchObject({
      status: 400,
      error: 'invalid_target',
      reason: 'target_not_allowed',
      requestId: (await world.records()).at(-1).request_id,
    })
    expect(await exchanges()).toBe(1)
    await world.apply((registry) => registry.workloads[0].delegatesTo.push(SEARCH))
    await asAlice(() => agent.token(SEARCH))
  })

  test('no answer, or no decision, is tried three times', async () => {
    const flaky = failing(
      reset,
      status(503),
      undefined,
      status(429),
      status(502),
      reset,
      status(503, { 'retry-after': '60' }),
    )
    const { agent, asAlice } = await setUp({ fetch: flaky })
    await asAlice(() => agent.token(RESEARCHER))
    for (const count of [6, 7]) {
      await expect(asAlice(() => agent.token(WRITER))).rejects.toMatchObject({
        code: 'sts_unavailable',
      })
      expect(flaky.count).toBe(count)
    }
  })

  test('an STS that hangs or redirects is given up on, and the redirect is not followed', async () => {
    const { agentFor, user } = await setUp()
    const { url, requests } = await serveJson({
      '/slow/token': () => {},
      '/moved/token': (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
    })
    for (const path of ['/slow', '/moved']) {
      const agent = agentFor(SUPERVISOR, { issuer: url + path, timeoutMs: 100 })
      await expect(agent.actFor(user, () => agent.token(RESEARCHER))).rejects.toMatchObject({
        code: 'sts_unavailable',
      })
    }
    expect(requests).not.toContain('/elsewhere')
  })

  test('a credential source that hangs is given up on', async () => {
    const { agent } = await setUp({ credential: () => new Promise(() => {}), timeoutMs: 50 })
    await expect(agent.identify()).rejects.toMatchObject({ code: 'no_identity' })
  })

  test('an SVID whose key was withdrawn is replaced', async () => {
    const { world, agentFor, user } = await setUp()
    let signer = world.spire
    const agent = agentFor(SUPERVISOR, { credential: () => world.svid(SUPERVISOR, {}, { signer }) })
    await agent.identify()
    signer = await createSigner('ES256', { use: 'jwt-svid' })
    await world.apply((registry) => (registry.trustDomains[0].jwks = signer.jwks))
    expect((await agent.actFor(user, () => agent.token(RESEARCHER))).scopes).toContain('docs:read')
  })

  test('a token file is read again as it rotates, and an outage is bridged while the old one lives', async () => {
    const { world, agentFor, user } = await setUp()
    const tokenFile = join(await scratchFolder(), 'token')
    const agent = agentFor(SUPERVISOR, { credential: undefined, tokenFile, id: SUPERVISOR })
    const token = (resource) =>
      agent.actFor(user, () => agent.token(RESEARCHER, { resources: [resource] }))
    await expect(token('a')).rejects.toMatchObject({
      code: 'no_identity',
      message: expect.stringContaining('ENOENT'),
    })
    await writeFile(tokenFile, `\ufeff${await world.svid(SUPERVISOR)}\r\n`)
    await token('a')
    await writeFile(tokenFile, '')
    world.clock.advance(200)
    await token('b')
    world.clock.advance(100)
    await writeFile(tokenFile, await world.svid(WRITER))
    await expect(token('c')).rejects.toMatchObject({
      code: 'no_identity',
      message: expect.stringContaining(`that of ${WRITER}`),
    })
    await writeFile(tokenFile, await world.svid(SUPERVISOR))
    await token('c')
  })

  test.each([
    [{ issuer: 'http://sts.example.org' }, 'issuer must be'],
    [{ id: 'researcher' }, 'id must be a SPIFFE ID'],
    [{ targets: { 'search.internal': SEARCH } }, 'targets must be'],
    [{ target: {} }, 'unknown option target'],
    [{ tokenFile: 'a', credential: () => '' }, 'only one of'],
    [{ workloadApi: '/run/agent.sock' }, 'unix:///absolute/path'],
  ])('options %j are refused at once', (options, message) => {
    expect(() => createAgent({ issuer: 'https://sts.example.org', ...options })).toThrow(message)
  })
})
