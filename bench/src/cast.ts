// The story that every suite measures: a user → supervisor → researcher → search tool.
export const IDENTITY_PROVIDER = 'https://idp.example.com'
export const TRUST_DOMAIN = 'example.org'
export const SUPERVISOR = `spiffe://${TRUST_DOMAIN}/agent/supervisor`
export const RESEARCHER = `spiffe://${TRUST_DOMAIN}/agent/researcher`
export const SEARCH_TOOL = `spiffe://${TRUST_DOMAIN}/tool/search`
export const SEARCH_SCOPE = 'search:read'
