import type { Upgrade } from './database';

export async function upgradeFromVersion1(_upgrade: Upgrade): Promise<void> {}
