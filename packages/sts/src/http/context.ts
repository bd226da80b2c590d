import type { RouterContext } from '@koa/router'
import type { Tenant } from '../tenants/tenant.js'

export interface RequestState {
  requestId: string
}

export type Context = RouterContext<RequestState>

/** An endpoint that every tenant has, at `path` under its issuer URL. */
export interface TenantRoute {
  readonly method: 'get' | 'post'
  readonly path: string
  readonly handle: (context: Context, tenant: Tenant) => Promise<void> | void
}
