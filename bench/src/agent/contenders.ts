import { SEARCH_TOOL } from '../cast.js'

export const IN_FLIGHT = 16

export interface Setting {
  readonly issuer: string
  readonly svid: string
  /** What the researcher was called with. */
  readonly incomingToken: string
  /** What the STS gives for it. */
  readonly exchangedToken: string
  readonly toolUrl: string
}

type Call = (token: string) => Promise<Response>

export interface Contender {
  readonly id: string
  readonly label: string
  /** The token that each call starts from. Without one, the tool must receive none. */
  readonly holds?: 'incomingToken' | 'exchangedToken'
  readonly create: (setting: Setting) => Call | Promise<Call>
}

export const CONTENDERS: readonly Contender[] = [
  {
    id: 'procura',
    label: "The agent's fetch, with a cached token",
    holds: 'incomingToken',
    async create({ issuer, svid, toolUrl }) {
      // Imported late, so that the others' processes never load it.
      const { createAgent } = await import('@procura/agent')
      const agent = createAgent({
        issuer,
        credential: () => svid,
        targets: { [toolUrl]: SEARCH_TOOL },
      })
      // One actFor for each call, as when every request to an agent makes one call onward.
      return (token) => agent.actFor(token, () => agent.fetch(toolUrl))
    },
  },
  {
    id: 'fetch',
    label: 'Plain fetch',
    create:
      ({ toolUrl }) =>
      () =>
        fetch(toolUrl),
  },
  {
    id: 'fetch-header',
    label: 'Plain fetch, with the Authorization header set by hand',
    holds: 'exchangedToken',
    create:
      ({ toolUrl }) =>
      (token) =>
        fetch(toolUrl, { headers: { authorization: `Bearer ${token}` } }),
  },
]
