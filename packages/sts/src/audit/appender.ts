import { unavailable } from '../refusal.js'

type Append = (version: number, records: readonly string[]) => Promise<boolean>

interface Waiter {
  readonly version: number
  readonly record: string | undefined
  readonly resolve: (wasCurrent: boolean) => void
  readonly reject: (error: unknown) => void
}

const MAX_BATCH = 512
const MAX_WAITING = 4096

/** Group commit: the records of all waiting requests share one transaction, and one disk flush. */
export class AuditAppender {
  readonly #append: Append
  readonly #waiting: Waiter[] = []
  #busy = false

  constructor(append: Append) {
    this.#append = append
  }

  /**
   * Resolves to true once `record` is durable, or to false, with nothing written, if the tenant
   * has moved on from `version`. Without a record it is a fresh read of that version.
   */
  append(version: number, record?: string): Promise<boolean> {
    if (this.#waiting.length >= MAX_WAITING) {
      return Promise.reject(unavailable('too many requests are waiting for the database'))
    }
    return new Promise((resolve, reject) => {
      const waiting = this.#waiting.push({ version, record, resolve, reject })
      // A tick comes once the other requests of this wave have been decided too.
      if (waiting === 1) process.nextTick(() => void this.#drain())
    })
  }

  async #drain(): Promise<void> {
    if (this.#busy) return
    this.#busy = true
    for (let first = this.#waiting[0]; first !== undefined; first = this.#waiting[0]) {
      const { version } = first
      const end = this.#waiting.findIndex(
        (next, at) => next.version !== version || at === MAX_BATCH,
      )
      const batch = this.#waiting.splice(0, end === -1 ? MAX_BATCH : end)
      try {
        const records = batch.map(({ record }) => record).filter((record) => record !== undefined)
        const wasCurrent = await this.#append(version, records)
        for (const waiter of batch) waiter.resolve(wasCurrent)
      } catch (error) {
        const refusal = unavailable(error)
        for (const waiter of batch) waiter.reject(refusal)
      }
    }
    this.#busy = false
  }
}
