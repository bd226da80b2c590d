import type { TenantRoute } from '../http/context.js'

export const jwksRoute: TenantRoute = {
  method: 'get',
  path: '/.well-known/jwks.json',
  async handle(context, tenant) {
    // Read afresh, as another node may already be signing with a newer key.
    const { keyring } = await tenant.current()
    context.body = { keys: keyring.published() }
  },
}
