import { graph, supervisor } from './graph.js'

const { findings } = await supervisor.actFor(process.env.USER_TOKEN ?? '', () =>
  graph.invoke({ question: 'What is token exchange?' }, { configurable: { thread_id: 'first' } }),
)
console.log(findings)
