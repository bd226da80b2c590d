// The messages and methods of the SPIFFE Workload API. Only field numbers and types reach the wire.
import type { MethodDefinition } from '@grpc/grpc-js'
import protobuf from 'protobufjs'

/** Every call carries it, so that a forged web request cannot pass for one (Workload Endpoint §3). */
export const SECURITY_HEADER = 'workload.spiffe.io'

const { root } = protobuf.parse(`
  syntax = "proto3";
  message Empty {}
  message JwtSvidRequest { repeated string audience = 1; string spiffe_id = 2; }
  message JwtSvid { string spiffe_id = 1; string svid = 2; string hint = 3; }
  message JwtSvids { repeated JwtSvid svids = 1; }
  message JwtBundles { map<string, bytes> bundles = 1; }
  message X509Svid { string spiffe_id = 1; bytes chain = 2; bytes key = 3; bytes bundle = 4; string hint = 5; }
  message X509Svids { repeated X509Svid svids = 1; map<string, bytes> federated_bundles = 3; }
  message X509Bundles { map<string, bytes> bundles = 2; }
  message ValidationRequest { string audience = 1; string svid = 2; }
  message Validation { string spiffe_id = 1; Struct claims = 2; }
  message Struct { map<string, Value> fields = 1; }
  message Value { oneof kind { double number = 2; string text = 3; List list = 6; } }
  message List { repeated Value values = 1; }
`)

export interface JwtSvidRequest {
  readonly audience: readonly string[]
  readonly spiffeId: string
}

export interface JwtSvids {
  readonly svids: readonly {
    readonly spiffeId: string
    readonly svid: string
    readonly hint: string
  }[]
}

/** By the trust domain's SPIFFE ID: a JWK Set, or DER certificates. */
export interface Bundles {
  readonly bundles: Readonly<Record<string, Buffer>>
}

export interface X509Svids {
  readonly svids: readonly {
    readonly spiffeId: string
    readonly chain: Buffer
    readonly key: Buffer
    readonly bundle: Buffer
    readonly hint: string
  }[]
  readonly federatedBundles: Bundles['bundles']
}

export interface ValidationRequest {
  readonly audience: string
  readonly svid: string
}

export interface Validation {
  readonly spiffeId: string
  readonly claims: { readonly fields: Readonly<Record<string, object>> }
}

export const WORKLOAD_API = {
  fetchJwtSvid: method<JwtSvidRequest, JwtSvids>(
    'FetchJWTSVID',
    'JwtSvidRequest',
    'JwtSvids',
    false,
  ),
  validateJwtSvid: method<ValidationRequest, Validation>(
    'ValidateJWTSVID',
    'ValidationRequest',
    'Validation',
    false,
  ),
  fetchJwtBundles: method<object, Bundles>('FetchJWTBundles', 'Empty', 'JwtBundles', true),
  fetchX509Svid: method<object, X509Svids>('FetchX509SVID', 'Empty', 'X509Svids', true),
  fetchX509Bundles: method<object, Bundles>('FetchX509Bundles', 'Empty', 'X509Bundles', true),
}

function method<Request extends object, Response extends object>(
  name: string,
  requestType: string,
  responseType: string,
  responseStream: boolean,
): MethodDefinition<Request, Response> {
  const [request, response] = [root.lookupType(requestType), root.lookupType(responseType)]
  const encode = (type: protobuf.Type, value: object): Buffer =>
    Buffer.from(type.encode(value).finish())
  const decode = (type: protobuf.Type, bytes: Buffer): unknown =>
    type.toObject(type.decode(bytes), { defaults: true })
  return {
    path: `/SpiffeWorkloadAPI/${name}`,
    requestStream: false,
    responseStream,
    requestSerialize: (value) => encode(request, value),
    requestDeserialize: (bytes) => decode(request, bytes) as Request,
    responseSerialize: (value) => encode(response, value),
    responseDeserialize: (bytes) => decode(response, bytes) as Response,
  }
}
