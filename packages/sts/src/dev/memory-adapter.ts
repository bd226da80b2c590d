import type { Adapter, AdapterPayload } from 'oidc-provider'
import QuickLRU from 'quick-lru'

/** oidc-provider's storage for one kind of thing, such as sessions. It checks expiry itself. */
export class MemoryAdapter implements Adapter {
  readonly #payloads = new QuickLRU<string, AdapterPayload>({ maxSize: 1000 })

  upsert(id: string, payload: AdapterPayload): Promise<void> {
    this.#payloads.set(id, payload)
    return Promise.resolve()
  }

  find(id: string): Promise<AdapterPayload | undefined> {
    return Promise.resolve(this.#payloads.get(id))
  }

  findByUid(uid: string): Promise<AdapterPayload | undefined> {
    return Promise.resolve([...this.#payloads.values()].find((payload) => payload.uid === uid))
  }

  findByUserCode(code: string): Promise<AdapterPayload | undefined> {
    return Promise.resolve([...this.#payloads.values()].find(({ userCode }) => userCode === code))
  }

  consume(id: string): Promise<void> {
    const payload = this.#payloads.get(id)
    if (payload !== undefined) payload.consumed = Math.floor(Date.now() / 1000)
    return Promise.resolve()
  }

  destroy(id: string): Promise<void> {
    this.#payloads.delete(id)
    return Promise.resolve()
  }

  revokeByGrantId(grantId: string): Promise<void> {
    for (const [id, payload] of this.#payloads) {
      if (payload.grantId === grantId) this.#payloads.delete(id)
    }
    return Promise.resolve()
  }
}
