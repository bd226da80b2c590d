// When a request is over, and with it the agent's leave to act for its user.
import type { Admission } from './guard.js'

interface NodeResponse {
  readonly closed: boolean
  once(event: 'close', listener: () => void): unknown
}

export function whenClosed(response: NodeResponse): (end: () => void) => unknown {
  return (end) => (response.closed ? end() : response.once('close', end))
}

/** A streamed body is part of the request: it is produced as the user, and ends the request. */
export async function proceedToResponse(
  { acting, proceed }: Admission,
  respond: () => Response | Promise<Response>,
): Promise<Response> {
  if (!acting) return respond()
  let end = (): void => undefined
  async function respondAndWatch(): Promise<Response> {
    let sent: Promise<void> | undefined
    try {
      const response = await respond()
      if (response.body === null) return response
      const { readable, writable } = new TransformStream()
      sent = response.body.pipeTo(writable)
      return new Response(readable, response)
    } finally {
      Promise.resolve(sent).then(end, end)
    }
  }
  return proceed(respondAndWatch, (callback) => (end = callback))
}
