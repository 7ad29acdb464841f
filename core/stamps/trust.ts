import { BitString } from 'asn1js';
import { BasicConstraints, Certificate, type Extension, ExtKeyUsage } from 'pkijs';
import type { StampFault, StampReport } from '../model/stamp-report';
import type { Element } from './der';
import { BUILT_IN_ROOTS, readPem, writePem } from './roots';
import { isIssuedBy } from './signature';
import { namesAsIssuer, type Token } from './token';

const EXTENSION = { keyUsage: '2.5.29.15', constraints: '2.5.29.19', purposes: '2.5.29.37' } as const;
/** Besides those, alternative names and policies may be critical: neither restricts what a time-stamp shows. */
const UNDERSTOOD: readonly string[] = [...Object.values(EXTENSION), '2.5.29.17', '2.5.29.32'];
const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';
const USAGE = { signing: 0xc0, issuing: 0x04 } as const;

const parse = (certificate: Element): Certificate => Certificate.fromBER(Uint8Array.from(certificate.bytes));

const extensionOf = (certificate: Certificate, id: string): Extension | undefined =>
  certificate.extensions?.find(({ extnID }) => extnID === id);

export function nameOf(certificate: Element): string {
  const parts = parse(certificate).subject.typesAndValues;
  return String((parts.find(({ type }) => type === '2.5.4.3') ?? parts[0])?.value.valueBlock.value ?? '');
}

function allows(certificate: Certificate, usage: number): boolean {
  const bits: unknown = extensionOf(certificate, EXTENSION.keyUsage)?.parsedValue;
  return !(bits instanceof BitString) || ((bits.valueBlock.valueHexView[0] ?? 0) & usage) !== 0;
}

/** RFC 3161, 2.3: time-stamping is the certificate's only purpose, and marked critical. */
function mayStamp(certificate: Certificate): boolean {
  const extension = extensionOf(certificate, EXTENSION.purposes);
  const purposes: unknown = extension?.critical && extension.parsedValue;
  return (
    purposes instanceof ExtKeyUsage &&
    purposes.keyPurposes.join() === TIME_STAMPING &&
    allows(certificate, USAGE.signing)
  );
}

function mayIssue(certificate: Certificate, issuersBelow: number): boolean {
  const constraints: unknown = extensionOf(certificate, EXTENSION.constraints)?.parsedValue;
  if (!(constraints instanceof BasicConstraints && constraints.cA)) return false;
  const { pathLenConstraint: limit } = constraints;
  return (typeof limit !== 'number' || issuersBelow <= limit) && allows(certificate, USAGE.issuing);
}

/** Judges a chain, signer first, as of the token's time: a stamp outlives its certificate. */
async function chainFault(chain: Element[], time: number): Promise<StampFault | undefined> {
  for (const [depth, element] of chain.entries()) {
    const certificate = parse(element);
    const issuer = chain[depth + 1];
    if (depth === 0 && !mayStamp(certificate)) return 'key-usage';
    if (depth > 0 && !mayIssue(certificate, depth - 1)) return 'chain';
    if (certificate.extensions?.some(({ critical, extnID }) => critical && !UNDERSTOOD.includes(extnID)))
      return 'chain';
    if (time < certificate.notBefore.value.getTime() || time > certificate.notAfter.value.getTime()) return 'expired';
    if (issuer && !(await isIssuedBy(element, issuer))) return 'chain';
  }
  return undefined;
}

/** The names of the certificates in a PEM text, or undefined when it holds none or a damaged one. */
export function rootNames(pem: string): string[] | undefined {
  try {
    const names = readPem(pem).map(nameOf);
    return names.length > 0 ? names : undefined;
  } catch {
    return undefined;
  }
}

/** A root that merely bears the issuer's name, or was not valid then, vouches for nothing and accuses nobody. */
export async function judgeChain(
  chain: Token['chain'],
  time: number,
  userRootsPem: readonly string[],
): Promise<Pick<StampReport, 'fault' | 'root'>> {
  const fault = await chainFault(chain, time);
  if (fault) return { fault };
  for (const pem of [BUILT_IN_ROOTS, ...userRootsPem.filter(rootNames)]) {
    for (const root of readPem(pem)) {
      const depth = chain.findIndex((certificate) => namesAsIssuer(certificate, root));
      if (depth < 0) continue;
      const below = chain.slice(0, depth + 1);
      const isSigner = depth === 0 && writePem(root) === writePem(chain[0]);
      if (isSigner || !(await chainFault([...below, root], time))) {
        return { root: { name: nameOf(root), builtIn: pem === BUILT_IN_ROOTS, pem: writePem(root) } };
      }
    }
  }
  return {};
}
