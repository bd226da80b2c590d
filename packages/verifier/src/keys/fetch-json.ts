const TIMEOUT_MS = 5000
const MAX_DOCUMENT_BYTES = 1024 * 1024
const MAX_REDIRECTS = 3
const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/

/** As much of `fetch` as is needed here. */
export type Get = (
  url: string,
  init: { headers: Record<string, string>; redirect: 'manual'; signal: AbortSignal },
) => Promise<Response>

export interface FetchOptions {
  readonly fetch?: Get
  readonly signal?: AbortSignal
}

/** https, or plain http that never leaves this machine. */
export function isSecureUrl(text: string): boolean {
  if (!URL.canParse(text)) return false
  const { protocol, hostname, username, password } = new URL(text)
  if (username !== '' || password !== '') return false
  return protocol === 'https:' || (protocol === 'http:' && LOOPBACK_HOST.test(hostname))
}

/** Whether a document at `from` may send us to `to`. Nothing leads from https down to http. */
export function mayLeadTo(from: string, to: string): boolean {
  return (
    isSecureUrl(to) && (new URL(to).protocol === 'https:' || new URL(from).protocol === 'http:')
  )
}

/** GETs a document that trust will rest on, within limits of time, size and redirects. */
export async function fetchJson(url: string, options: FetchOptions = {}): Promise<unknown> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS)
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout
  const send = options.fetch ?? fetch
  try {
    let location = url
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!mayLeadTo(url, location)) throw new Error(`${location} is not an https URL`)
      const headers = { accept: 'application/json' }
      const response = await send(location, { headers, redirect: 'manual', signal })
      if (response.status === 200) return await limited(response).json()
      await response.body?.cancel()
      const next = response.headers.get('location')
      if (next === null || !REDIRECT_STATUSES.includes(response.status)) {
        throw new Error(`the answer was HTTP ${response.status}`)
      }
      location = new URL(next, location).href
    }
    throw new Error(`there were more than ${MAX_REDIRECTS} redirects`)
  } catch (cause) {
    throw new Error(`could not read ${url}`, { cause })
  }
}

function limited(response: Response): Response {
  let bytes = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length
      if (bytes > MAX_DOCUMENT_BYTES) throw new Error('the document is larger than 1 MiB')
      stream.enqueue(chunk)
    },
  })
  return new Response(response.body?.pipeThrough(limit))
}
