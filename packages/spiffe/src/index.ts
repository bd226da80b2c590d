export { parseBundle, parseBundleOrKeySet, type JwtBundle } from './bundle.js'
export { bundleEndpoint, type BundleEndpointOptions } from './federation.js'
export {
  createSvidValidator,
  MAX_SVID_LENGTH,
  type JwtSvid,
  type SvidExpectations,
  type SvidValidator,
} from './jwt-svid.js'
