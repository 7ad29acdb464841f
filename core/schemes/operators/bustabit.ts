import { operator, SALTED_CHAIN } from './operator';

export const BUSTABIT = operator('bustabit', SALTED_CHAIN, {
  crash: {
    commitment: { chain: 'hex' },
    arrangement: { kind: 'bust' },
    published: {
      end: '567a98370fb7545137ddb53687723cf0b8a1f5e93b1f76f4a1da29416930fa59',
      salt: '00000000000000000001e08b7fd44f95e3e950ac65650a8031a6d5e1750e34be',
      // The chain starts after game 10,000,000. Before game 12,279,451 the key was a BLS signature.
      firstLink: 2_279_451,
    },
  },
  'crash-v2': {
    arrangement: { kind: 'bust' },
    published: {
      end: '86728f5fc3bd99db94d3cdaf105d67788194e9701bf95d049ad0e1ee3d004277',
      salt: '0000000000000000004d6ec16dafe9d8370958664c1dc422f452892264c59526',
    },
  },
});
