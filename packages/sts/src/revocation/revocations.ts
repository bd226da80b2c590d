import type { Link } from '@procura/chain'

export interface Revocation {
  readonly handle: string
  /** What the handle stood for, such as `workload`. */
  readonly kind: string
  /** Only chains that began at or before this second are revoked. Null means all of them. */
  readonly cutOff: number | null
}

export class Revocations {
  readonly #byHandle = new Map<string, Revocation>()

  constructor(revocations: readonly Revocation[]) {
    for (const revocation of revocations) this.#byHandle.set(revocation.handle, revocation)
  }

  /** The first revocation that ends this chain. There is no tree to walk: the link lists it all. */
  find({ chainId, chainStart, handles }: Link): Revocation | undefined {
    for (const handle of [chainId, ...handles]) {
      const revocation = this.#byHandle.get(handle)
      if (revocation && chainStart <= (revocation.cutOff ?? Infinity)) return revocation
    }
    return undefined
  }
}
