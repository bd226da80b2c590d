import { join } from 'node:path'
import { createAgent } from '@procura/agent'
import { expect, inject, test, vi } from 'vitest'
import { freePort, launch, scratchFolder, startDev, startSidecar } from '../support/cli.ts'
import { RESEARCHER, SEARCH, SUPERVISOR } from '../support/names.ts'
import { startNginx } from '../support/nginx.ts'

const startExampleService = () => startDev(['--registry', 'examples/registry.yaml'])

async function startTool(command, script, env) {
  const port = await freePort()
  await launch(command, [script], { env: { ...env, PORT: port } }).printed('listening')
  return { port, url: `http://127.0.0.1:${port}` }
}

test('LangGraph.js: supervisor → researcher → MCP tool, for two users at once, with no token saved', async () => {
  const dev = await startExampleService()
  const { url } = await startTool(
    process.execPath,
    'examples/dist/langgraph-mcp/server.js',
    dev.env,
  )
  const env = { ...dev.env, MCP_URL: `${url}/mcp`, LANGSMITH_TRACING: 'false' }
  const tokens = {
    alice: await dev.command('token', 'alice'),
    bob: await dev.command('token', 'bob'),
  }
  const { stdout, stderr } = await launch(
    process.execPath,
    ['examples/dist/langgraph-mcp/ask.js'],
    { env: { ...env, USER_TOKEN: tokens.alice } },
  ).exited
  expect(JSON.parse(stdout || stderr)).toEqual({
    query: 'what is token exchange',
    principal: 'alice',
    chain: [RESEARCHER, SUPERVISOR],
    scopes: ['search:read'],
  })

  const challenge = (await fetch(env.MCP_URL, { method: 'POST' })).headers.get('www-authenticate')
  const metadataUrl = url + new URL(/resource_metadata="(.*?)"/.exec(challenge)[1]).pathname
  expect((await (await fetch(metadataUrl)).json()).authorization_servers).toEqual([dev.issuer])

  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const { graph, supervisor, checkpointer } =
    await import('../../examples/dist/langgraph-mcp/graph.js')
  vi.unstubAllEnvs()
  const ask = (user) =>
    supervisor.actFor(tokens[user], () =>
      graph.invoke({ question: user }, { configurable: { thread_id: user } }),
    )
  const answers = await Promise.all([ask('alice'), ask('bob')])
  expect(answers.map(({ findings }) => JSON.parse(findings).principal)).toEqual(['alice', 'bob'])
  const saved = []
  for await (const checkpoint of checkpointer.list({})) saved.push(JSON.stringify(checkpoint))
  expect(saved.join()).toContain('findings')
  expect(saved.join()).not.toContain('eyJ')
})

test('the Express tool serves only what the token covers', async () => {
  const dev = await startExampleService()
  const { url } = await startTool(process.execPath, 'examples/dist/express-tool/tool.js', dev.env)
  const agent = createAgent({
    issuer: dev.issuer,
    id: RESEARCHER,
    workloadApi: dev.socket,
    targets: { [url]: 'spiffe://example.org/tool/docs' },
  })
  await agent.actFor(await dev.command('token', '--audience', 'researcher'), async () => {
    expect(await (await agent.fetch(`${url}/docs/reports/2026`)).json()).toEqual({
      document: '2026',
      readBy: 'alice',
      through: [RESEARCHER],
    })
    for (const [path, narrow] of [
      ['payroll/2026'],
      ['reports/..%2Fpayroll'],
      ['reports/2026', { scopes: ['search:read'] }],
    ]) {
      expect((await agent.fetch(`${url}/docs/${path}`, { narrow })).status).toBe(403)
    }
  })
  agent.close()
})

test.skipIf(!inject('python') || !inject('nginx'))(
  'a Python agent calls a Python tool, each on its sidecar',
  async () => {
    const dev = await startExampleService()
    const socket = join(await scratchFolder(), 'researcher.sock')
    const [tool, toolSidecar] = await Promise.all([
      startTool(inject('python'), 'examples/python-sidecar/tool.py'),
      startSidecar(['--audience', SEARCH, '--callers', RESEARCHER], dev.env),
      startSidecar(['--id', RESEARCHER, '--exchange-socket', socket], dev.env),
    ])
    const env = {
      PROCURA_EXCHANGE_SOCKET: socket,
      SEARCH_URL: await startNginx(toolSidecar.port, tool.port),
    }
    const run = (token) =>
      launch(inject('python'), ['examples/python-sidecar/agent.py'], {
        env: { ...env, INCOMING_TOKEN: token },
      }).exited

    const user = await dev.command('token', 'zoë')
    const supervisor = createAgent({ issuer: dev.issuer, id: SUPERVISOR, workloadApi: dev.socket })
    const { accessToken } = await supervisor
      .actFor(user, () => supervisor.token(RESEARCHER))
      .finally(supervisor.close)
    const { stdout, stderr } = await run(accessToken)
    expect(JSON.parse(stdout || stderr)).toEqual({
      principal: 'zoë',
      chain: [RESEARCHER, SUPERVISOR],
      scopes: ['search:read'],
    })
    expect(await run(user)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is not addressed to'),
    })
  },
)
