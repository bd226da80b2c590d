export const DEFAULT_TENANT = 'default'
export const TENANT_NAME = /^[a-z0-9][a-z0-9-]{0,62}$/

export function issuerOf(baseUrl: string, tenant: string): string {
  return tenant === DEFAULT_TENANT ? baseUrl : `${baseUrl}/t/${tenant}`
}
