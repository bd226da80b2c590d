// The composition root: everything that a node is made of is put together here.
import type { RequestListener } from 'node:http'
import { describeError } from '@procura/verifier/internals'
import { createApp } from './http/app.js'
import type { RegistryFile } from './registry/file.js'
import { TenantDirectory } from './tenants/directory.js'
import { provisionTenant } from './tenants/provision.js'
import type { Resources } from './tenants/snapshot.js'
import type { Tenant } from './tenants/tenant.js'

export interface Service {
  readonly listener: RequestListener
  /** The tenant that the node was started for, whose state decides readiness. */
  readonly home: Tenant
  /** Records what is still only counted. Call it once no more requests can arrive. */
  readonly close: () => Promise<void>
}

const COUNT_INTERVAL_MS = 10_000

/** Starts a node on a migrated database. The caller owns the resources, and closes them. */
export async function startService(
  resources: Resources,
  registry?: RegistryFile,
): Promise<Service> {
  const { baseUrl, log } = resources
  const tenants = new TenantDirectory(resources)
  const home = await tenants.get(await provisionTenant(resources, registry))

  async function checkReady(): Promise<void> {
    await (await home.current()).keyring.signer()
  }

  async function recordCounts(): Promise<void> {
    for (const tenant of tenants.loaded()) {
      await tenant.refusalBudget
        .flush((event) => tenant.record(event))
        .catch((error: unknown) => {
          tenant.log.error({ cause: describeError(error) }, 'refusal counts could not be recorded')
        })
    }
  }

  const counting = setInterval(() => void recordCounts(), COUNT_INTERVAL_MS).unref()
  return {
    listener: createApp({ baseUrl, tenants, log, checkReady }),
    home,
    async close() {
      clearInterval(counting)
      await recordCounts()
      for (const tenant of tenants.loaded()) tenant.close()
    },
  }
}
