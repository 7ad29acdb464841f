import { startTable } from '../practice-table/server';
import { openWindow } from './open-window';
import { playUnattended } from './unattended';

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const table = await startTable();
try {
  await (hasDisplay ? openWindow : playUnattended)(table);
} finally {
  await table.close();
}
