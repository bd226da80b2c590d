// The MCP tool. It knows who the user is, and which agents the request came through.
import type { AddressInfo } from 'node:net'
import { createMcpExpressApp, requireBearerAuth } from '@modelcontextprotocol/express'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { delegationOf, mcpAuth } from '@procura/verifier/mcp'
import { z } from 'zod'

const auth = mcpAuth({
  issuer: process.env.PROCURA_ISSUER ?? 'http://127.0.0.1:8080',
  audience: 'https://mcp.example.org/mcp',
  callers: ['spiffe://example.org/agent/researcher'],
  scopes: ['search:read'],
})

function createSearchServer(): McpServer {
  const server = new McpServer({ name: 'search', version: '1.0.0' })
  server.registerTool(
    'search',
    { inputSchema: z.object({ query: z.string() }) },
    ({ query }, context) => {
      const { principal, chain, scopes } = delegationOf(context.http?.authInfo)
      return {
        content: [{ type: 'text', text: JSON.stringify({ query, principal, chain, scopes }) }],
      }
    },
  )
  return server
}

const handle = toNodeHandler(createMcpHandler(createSearchServer))
const app = createMcpExpressApp()
app.get('/.well-known/oauth-protected-resource/mcp', (_request, response) =>
  response.json(auth.metadata?.document),
)
app.all('/mcp', requireBearerAuth(auth), (request, response) =>
  handle(request, response, request.body),
)

const listener = app.listen(Number(process.env.PORT ?? 3001), '127.0.0.1', () => {
  console.log(`listening on port ${(listener.address() as AddressInfo).port}`)
})
