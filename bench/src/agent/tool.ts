import assert from 'node:assert/strict'
import { serveHere } from '../processes.js'

export interface Tool {
  readonly url: string
  /** Checks that just so many calls came since the last check, all with one token, and returns it. */
  readonly requireCalls: (count: number) => string | undefined
}

/** It does as little as it can, so that the caller is what limits the rate. */
export async function serveTool(): Promise<Tool> {
  let received: (string | undefined)[] = []
  const origin = await serveHere(({ headers }, response) => {
    received.push(headers.authorization)
    response.end('{"results":[]}')
  })
  return {
    url: `${origin}/search`,
    requireCalls(count) {
      const [first] = received
      assert.equal(received.length, count, 'the tool did not get each call once')
      assert.ok(
        received.every((header) => header === first),
        'the token changed between calls',
      )
      received = []
      return first?.replace('Bearer ', '')
    },
  }
}
