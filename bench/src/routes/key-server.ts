import type { SigningKey } from '../jwt.js'
import { serveHere } from '../processes.js'

export interface KeyServer {
  /** The issuer that its metadata names. */
  readonly origin: string
  readonly jwksUri: string
}

/** Stands in for the STS, of which a tool needs only the metadata and the keys. */
export async function serveKey({ publicJwk }: SigningKey): Promise<KeyServer> {
  const documents = new Map<string | undefined, object>()
  const origin = await serveHere(({ url }, response) => {
    const document = documents.get(url)
    response.writeHead(document ? 200 : 404, { 'Content-Type': 'application/json' })
    response.end(JSON.stringify(document ?? {}))
  })
  const jwksUri = `${origin}/jwks`
  documents.set('/.well-known/oauth-authorization-server', { issuer: origin, jwks_uri: jwksUri })
  documents.set('/jwks', { keys: [publicJwk] })
  return { origin, jwksUri }
}
