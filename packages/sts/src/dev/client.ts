import { SetupError } from '../setup-error.js'
import type { DevFacts } from './routes.js'

/** Talks to a running `procura dev`. */
export class DevClient {
  readonly #port: number

  constructor(port: number) {
    this.#port = port
  }

  async facts(): Promise<DevFacts> {
    return JSON.parse(await this.#get('facts')) as DevFacts
  }

  svid(id: string): Promise<string> {
    return this.#get(`svid?id=${encodeURIComponent(id)}`)
  }

  /** One JSON record a line. */
  audit(): Promise<string> {
    return this.#get('audit')
  }

  async #get(path: string): Promise<string> {
    const response = await fetch(`http://127.0.0.1:${this.#port}/dev/${path}`).catch(
      () => undefined,
    )
    if (response?.ok) return response.text()
    if (response?.status === 400) {
      throw new SetupError(
        ((await response.json()) as { error_description: string }).error_description,
      )
    }
    throw new SetupError(
      `procura dev is not running on port ${this.#port}; start it, or give --port`,
    )
  }
}
