// Two agents in one process, each with its own SVID. The state has no token, so it is safe to save.
import { Annotation, END, MemorySaver, START, StateGraph } from '@langchain/langgraph'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { createAgent } from '@procura/agent'

const issuer = process.env.PROCURA_ISSUER ?? 'http://127.0.0.1:8080'
const mcpUrl = process.env.MCP_URL ?? 'http://127.0.0.1:3001/mcp'

export const supervisor = createAgent({ issuer, id: 'spiffe://example.org/agent/supervisor' })
const researcher = createAgent({
  issuer,
  id: 'spiffe://example.org/agent/researcher',
  targets: { [mcpUrl]: 'https://mcp.example.org/mcp' },
})

const State = Annotation.Root({
  question: Annotation<string>,
  query: Annotation<string>,
  findings: Annotation<string>,
})

/** Where a model would turn the question into a task. */
function plan({ question }: typeof State.State): typeof State.Update {
  return { query: question.toLowerCase().replace('?', '') }
}

async function search({ query }: typeof State.State): Promise<typeof State.Update> {
  const client = new Client({ name: 'researcher', version: '1.0.0' })
  await client.connect(
    new StreamableHTTPClientTransport(new URL(mcpUrl), { fetch: researcher.fetch }),
  )
  const { content } = await client
    .callTool({ name: 'search', arguments: { query } })
    .finally(() => client.close())
  return { findings: content.map((part) => (part.type === 'text' ? part.text : '')).join('') }
}

export const checkpointer = new MemorySaver()

export const graph = new StateGraph(State)
  .addNode('supervisor', plan)
  .addNode('researcher', (state) => supervisor.handOff(researcher, () => search(state)))
  .addEdge(START, 'supervisor')
  .addEdge('supervisor', 'researcher')
  .addEdge('researcher', END)
  .compile({ checkpointer })
