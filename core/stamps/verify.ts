import { base64 } from '@scure/base';
import { TSTInfo } from 'pkijs';
import type { TimeStampEvent } from '../model/events';
import type { StampFault, StampReport } from '../model/stamp-report';
import { nonceOf, stampedDigest, stampedText } from './derive';
import { isSignedBy } from './signature';
import { readToken } from './token';
import { judgeChain, nameOf } from './trust';

export type TokenReport = Omit<StampReport, 'seeds' | 'rounds'>;

export const invalid = (fault: StampFault): TokenReport => ({ status: 'invalid', fault });

export async function verifyToken(
  commitment: string,
  stamp: Pick<TimeStampEvent, 'salt' | 'token'>,
  userRootsPem: readonly string[],
): Promise<TokenReport> {
  try {
    const token = readToken(base64.decode(stamp.token));
    const digest = stampedDigest(commitment, stamp.salt);
    const [signer] = token.chain;
    if (base64.encode(token.normal) !== stamp.token) return invalid('malformed');
    if (token.imprint !== digest) return invalid('imprint');
    if (token.nonce !== nonceOf(stamp.salt)) return invalid('nonce');
    if (!token.coversInfo || !(await isSignedBy(signer, token.algorithm, token.signature, token.signed))) {
      return invalid('signature');
    }
    const time = TSTInfo.fromBER(Uint8Array.from(token.info.bytes)).genTime.getTime();
    const { fault, root } = await judgeChain(token.chain, time, userRootsPem);
    if (fault) return invalid(fault);
    const stamped = { text: stampedText(commitment, stamp.salt), digest, token: stamp.token };
    return { status: root ? 'trusted' : 'untrusted', time, authority: nameOf(signer), root, stamped };
  } catch {
    return invalid('malformed');
  }
}
