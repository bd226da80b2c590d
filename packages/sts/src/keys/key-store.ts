import type { PrivateKey } from './private-key.js'

/** The only place where private keys rest. Replicas share one store. */
export interface KeyStore {
  list(tenant: string): Promise<readonly PrivateKey[]>
  add(tenant: string, key: PrivateKey): Promise<void>
}

/** Keys that end with the process, so that nothing `dev` signs can be trusted afterwards. */
export function memoryKeyStore(): KeyStore {
  const keys = new Map<string, readonly PrivateKey[]>()
  return {
    list: (tenant) => Promise.resolve(keys.get(tenant) ?? []),
    add(tenant, key) {
      keys.set(tenant, [...(keys.get(tenant) ?? []), key])
      return Promise.resolve()
    },
  }
}
