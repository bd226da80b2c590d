import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { launch, scratchFolder, startDev } from '../support/cli.ts'
import { RESEARCHER, SEARCH, SUPERVISOR } from '../support/names.ts'

test.skipIf(!inject('python')).each(['RS256', 'ES256'])(
  'the LangGraph example runs with httpx and PyJWT on %s',
  async (algorithm) => {
    const file = join(await scratchFolder(), 'registry.json')
    const workloads = [
      { id: SUPERVISOR, scopes: ['search:read', 'docs:read'], delegatesTo: [RESEARCHER] },
      { id: RESEARCHER, scopes: ['search:read'], delegatesTo: [SEARCH] },
    ]
    await writeFile(file, JSON.stringify({ signing: { algorithm }, workloads }))
    const dev = await startDev(['--registry', file])
    expect((await (await fetch(`${dev.issuer}/.well-known/jwks.json`)).json()).keys).toMatchObject([
      { alg: algorithm },
    ])
    const env = {
      LANGSMITH_TRACING: 'false',
      STS_URL: dev.issuer,
      USER_TOKEN: await dev.command('token'),
      SUPERVISOR_SVID: await dev.command('svid', 'supervisor'),
      RESEARCHER_SVID: await dev.command('svid', 'researcher'),
    }
    const run = (changes) =>
      launch(inject('python'), ['examples/python-langgraph/graph.py'], {
        env: { ...env, ...changes },
      }).exited

    const { code, stdout, stderr } = await run()
    expect(code, stderr).toBe(0)
    expect(JSON.parse(stdout)).toEqual({
      query: 'token exchange',
      principal: 'alice',
      chain: [RESEARCHER, SUPERVISOR],
      scopes: ['search:read'],
    })
    expect(await run({ RESEARCHER_SVID: env.SUPERVISOR_SVID })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is not addressed to'),
    })
  },
)
