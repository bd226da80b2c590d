// Registry entries and tokens in the shapes of real identity providers.
const TID = '11111111-2222-3333-4444-555555555555'
const ENTRA_V1 = `https://sts.windows.net/${TID}/`
const ENTRA_V2 = `https://login.microsoftonline.com/${TID}/v2.0`
const entra = {
  preset: 'entra',
  issuer: ENTRA_V2,
  aliases: [ENTRA_V1],
  entry: [
    { audience: 'api://assistant', client: 'spa' },
    { audience: 'api-guid', client: 'spa' },
  ],
}
const google = {
  preset: 'google',
  issuer: 'https://accounts.google.com',
  aliases: ['accounts.google.com'],
  entry: [{ audience: '1.apps.googleusercontent.com' }],
  requiredClaims: { hd: 'example.com', email_verified: true },
  scopeMappings: [{ claim: 'hd', value: 'example.com', scopes: ['search:read'] }],
}
const googleClaims = {
  aud: '1.apps.googleusercontent.com',
  azp: '1.apps.googleusercontent.com',
  sub: '108769150350061507151',
  hd: 'example.com',
  email_verified: true,
}

/** Each provider's registry entry, a token in its shape, the principal, and near misses. */
export const PROVIDERS = [
  [
    'Entra v1',
    entra,
    {
      iss: ENTRA_V1,
      aud: 'api://assistant',
      appid: 'spa',
      oid: 'oid-1',
      tid: TID,
      sub: 'pairwise-a',
      scp: 'search:read',
      uti: 'u',
      ver: '1.0',
    },
    { x5t: 'x' },
    'oid-1',
    [{ oid: undefined }, { iss: ENTRA_V1.replace('1111', '9999') }],
  ],
  [
    'Entra v2',
    entra,
    {
      iss: ENTRA_V2,
      aud: 'api-guid',
      azp: 'spa',
      oid: 'oid-1',
      tid: TID,
      sub: 'pairwise-b',
      scp: 'search:read',
      sid: 's',
      groups: Array(200).fill(TID),
      ver: '2.0',
    },
    {},
    'oid-1',
    [{ iss: ENTRA_V2.replace('1111', '9999') }],
  ],
  [
    'Okta',
    {
      preset: 'okta',
      issuer: 'https://acme.okta.com/oauth2/default',
      entry: [{ audience: 'api://default', client: '0oa1' }],
    },
    {
      aud: 'api://default',
      cid: '0oa1',
      uid: '00u1',
      sub: 'alice@example.com',
      scp: ['openid', 'search:read'],
      jti: 'AT.1',
    },
    { typ: undefined },
    '00u1',
    [{ uid: undefined, sub: '0oa1' }],
  ],
  [
    'Auth0',
    {
      preset: 'auth0',
      issuer: 'https://acme.auth0.com/',
      entry: [{ audience: 'https://assistant' }],
      scopeMappings: [
        { claim: 'https://example.com/roles', value: 'analyst', scopes: ['search:read'] },
      ],
    },
    {
      aud: ['https://assistant', 'https://acme.auth0.com/userinfo'],
      azp: 'spa',
      sub: 'auth0|64f',
      scope: 'openid',
      'https://example.com/roles': ['analyst'],
    },
    { typ: 'at+jwt' },
    'auth0|64f',
    [{ iss: 'https://acme.auth0.com' }],
  ],
  [
    'Google',
    google,
    googleClaims,
    {},
    googleClaims.sub,
    [{ hd: 'other.com' }, { hd: undefined }, { email_verified: false }],
  ],
  [
    'Google without https',
    google,
    { ...googleClaims, iss: 'accounts.google.com' },
    {},
    googleClaims.sub,
    [],
  ],
  [
    'Keycloak',
    {
      preset: 'keycloak',
      issuer: 'https://sso.example.com/realms/acme',
      entry: [{ client: 'web' }],
      scopeMappings: [
        { claim: 'realm_access.roles', value: 'analyst', scopes: ['search:read'] },
        { claim: 'realm_access.roles', value: 'admin', scopes: ['docs:write'] },
      ],
    },
    {
      aud: 'account',
      azp: 'web',
      typ: 'Bearer',
      sub: 'f:1:alice',
      sid: 's',
      scope: 'profile email',
      realm_access: { roles: ['analyst'] },
    },
    {},
    'f:1:alice',
    [{ typ: 'Logout' }, { sub: undefined }],
  ],
  [
    'Cognito',
    {
      preset: 'cognito',
      issuer: 'https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_a',
      entry: [{ client: 'app1' }],
      scopeMappings: [{ claim: 'cognito:groups', value: 'analysts', scopes: ['search:read'] }],
    },
    {
      client_id: 'app1',
      token_use: 'access',
      sub: 'uuid-1',
      scope: 'aws.cognito.signin.user.admin',
      'cognito:groups': ['analysts'],
    },
    { typ: undefined },
    'uuid-1',
    [{ token_use: undefined }],
  ],
]
